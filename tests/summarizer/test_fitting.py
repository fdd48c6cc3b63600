import json
import subprocess
import sys

from summarizer import model
from tests.support.bridge_story import OPENING, TEXT


def test_the_fitting_script_writes_a_model_of_the_shipped_shape(tmp_path):
    examples, output = tmp_path / "examples.jsonl", tmp_path / "model.json"
    examples.write_text(json.dumps({"text": TEXT, "references": [OPENING]}))
    subprocess.run([sys.executable, "-m", "scripts.fit_summaries", examples, "--output", output], check=True)
    fitted, shipped = (json.loads(path.read_text()) for path in (output, model.PATH))
    assert {part: list(weights) for part, weights in fitted.items()} == {
        part: list(weights) for part, weights in shipped.items()
    }
    assert fitted["keyword"]["first use"] < 0
