// The library behind classroom/locking/ciphers.py. It needs no `crypto.subtle`, which plain HTTP
// lacks. The build points these imports at the site's own copies.

import { aessiv } from "@noble/ciphers/aes.js";
import { scrypt } from "@noble/hashes/scrypt.js";

/** @typedef {import("pyodide/ffi").PyBuffer} Bytes */

/** @param {import("../runtime.js").Python} python */
export function ciphersFor({ toPy }) {
  return {
    /** @type {(secret: Bytes, salt: Bytes, N: number, r: number, p: number, size: number) => any} */
    scrypt: (secret, salt, N, r, p, dkLen) =>
      toPy(scrypt(secret.toJs(), salt.toJs(), { N, r, p, dkLen })),
    /** @type {(key: Bytes, content: Bytes) => any} */
    encrypt: (key, content) => toPy(aessiv(key.toJs()).encrypt(content.toJs())),
    /** @type {(key: Bytes, sealed: Bytes) => any} */
    decrypt(key, sealed) {
      try {
        return toPy(aessiv(key.toJs()).decrypt(sealed.toJs()));
      } catch {
        return undefined; // another key, or altered bytes
      }
    },
  };
}
