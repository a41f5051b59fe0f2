"""Write the over-smoothing lesson's stored picture of untrained layers on Cora."""

import json

from gcn_lab.lessons.over_smoothing.cora import STORED, computed

if __name__ == "__main__":
    STORED.write_text(json.dumps(computed(), separators=(",", ":")) + "\n", encoding="utf-8")
