"""The two cryptography packages: the modules that static/keeping/ciphers.js reaches, unchanged."""

import re

from logitlab.site.editor import package_file
from logitlab.site.files import Files
from logitlab.site.runtime.downloads import NpmPin

CIPHER_PACKAGES = {
    NpmPin(
        "@noble/ciphers",
        "2.5.0",
        "4a3951c6f4522be9589dea91bd483486692286b739bd672a53bb2dec77f9c69f",
    ): "aes.js",
    NpmPin(
        "@noble/hashes", "2.5.1", "18479df876992847d34781934b9a516afe86288718e34b7b320fbb02a01254ce"
    ): "scrypt.js",
}
OURS = "static/keeping/ciphers.js"
_IMPORT = re.compile(rb"^import .* from '\./(.*)';$", re.MULTILINE)


def cipher_files(ours: bytes) -> Files:
    files = {OURS: ours.replace(b'"@noble/', b'"../../packages/ciphers/')}
    for pin, entry in CIPHER_PACKAGES.items():
        folder, wanted = f"packages/ciphers/{pin.name.partition('/')[2]}", [entry]
        for name in wanted:
            files[f"{folder}/{name}"] = module = package_file(pin, name)
            wanted += {found.decode() for found in _IMPORT.findall(module)}.difference(wanted)
    return files
