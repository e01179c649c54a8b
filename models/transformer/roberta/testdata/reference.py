"""Print the token ids and vectors that Hugging Face transformers gives.

    python reference.py MODEL [PUZZLES.json] > reference.jsonl

MODEL is a hub name or a folder. Without a puzzle file it encodes the texts
below. Each line also has the CPU seconds that PyTorch took on one thread.
"""

import json
import sys
import time
from pathlib import Path

import torch  # type: ignore[import-not-found]
from transformers import AutoModel, AutoTokenizer  # type: ignore[import-not-found]

TEXTS = [
    "",
    "{0}.count({1})",
    "def sat(n: int, goal=1000000):\n    if n < 0:\n        return False\n\n    return n * n == goal\n",
    "It's 'S'  \t caf\u00e9 \u4e16\u754c \U0001f600\u00a0\u00b2 ======= \r\n",
    "a <mask> b<pad></s> <s>",
    "def sat(i: int, xs=" + str(list(range(300))) + "):\n    return xs[i] == 7",
]


def main(name: str, puzzles: str | None = None) -> None:
    texts = TEXTS
    if puzzles:
        texts = [puzzle["sat"] for puzzle in json.loads(Path(puzzles).read_bytes())]
    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name).eval()
    limit = model.config.max_position_embeddings - 2
    for text in texts:
        start = time.process_time()
        with torch.inference_mode():
            tokens = tokenizer(text, return_tensors="pt", truncation=True, max_length=limit)
            vector = model(**tokens).last_hidden_state[0].mean(0).tolist()
        line = {
            "seconds": round(time.process_time() - start, 4),
            "text": text,
            "ids": tokenizer(text)["input_ids"],
            "vector": [round(x, 5) for x in vector],
        }
        print(json.dumps(line, separators=(",", ":")))


if __name__ == "__main__":
    main(*sys.argv[1:])
