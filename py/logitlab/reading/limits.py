"""How much Logit Lab reads. Anything larger is refused with a message that says so."""

MAX_BYTES = 160_000_000
MAX_ROWS = 500_000
MAX_CLASSES = 200
MAX_LABEL_CHARS = 100
MAX_SENTENCE_CHARS = 1_000_000

# A line may hold several sentence-sized cells, or a whole class's link.
MAX_LINE_CHARS = 20_000_000
MAX_COLUMNS = 16_384

# A cell of a workbook or of JSON is held twice while it is read.
MAX_CELLS = 10_000_000
MAX_TEXT_CELLS = 20_000_000
MAX_INFLATED_BYTES = 400_000_000

# Words and word pairs together.
MAX_VOCABULARY = 3_000_000
