"""What the encoder is made from, and what must come out."""

from logitlab.site.runtime.downloads import NpmPin

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
PUBLISHED = {
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
}

RUNTIME = NpmPin(
    "onnxruntime-web", "1.31.1", "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c"
)
RUNTIME_FILES = {
    "runtime-js": "dist/ort.wasm.bundle.min.mjs",
    "runtime-wasm": "dist/ort-wasm-simd-threaded.wasm",
}

CONVERTED = {
    "network": "c77a0178c9278c622cab94dee98af0fc9086defed91b10f18c6ecedd2b8753c4",
    "common": "4b161c2f2127e74a54582f5587c470482996ddbdaa6f26e86d373af61205f818",
    "latin": "d711ae2b14cc61eb7d7c26f86854d4304e99b8d98a0aaf7866487a40966c3148",
    "greek": "61af354237e2ff6aa4796905c33575274f5ade470f787c2b28dc96a257596f4c",
    "cyrillic": "8de03a81f2353a2af531a9e9f5ce7a0b7e1ae8a64c1f99b0ffc743ffb3b3d9e1",
    "armenian-georgian": "f6c5318950db2f2dd3d49b3f4be77bde113b0bf946356e05ae638d1f98a4c8ac",
    "hebrew": "dcabd8528b43b5c0d7c35a47a79888f05bacb6405fa293faddaf0f5b640252d4",
    "arabic": "377d3dee41daea69763e218b2e4eb3b8073b2c8697b2d0c3cb34bbb699175bc3",
    "indic": "59ff990cc705c2d972077eadd6c86bb760b18b381737283cbadb70c87b3ee787",
    "southeast-asian": "062aa5fb4dbb4f4ce34ee31cd37e6d33c6f99f7272a3f358ae27b5ee8f6beed3",
    "ethiopic": "4f5a0fbb9e069f12f17ed322223561eeca5a22340b31b3130c62f549f5a24609",
    "hangul": "bcaa7e92935572f79f951416e5bd94dd3120a1dc0c236b93da2be29934248324",
    "han": "8bddc1895f98b244586f57ccf0c8ac055cbe1cf19abb8147588b9c91b2cc3b80",
}
"""SHA-256 by part. Links depend on these bytes: other ones need another name for the encoder."""
