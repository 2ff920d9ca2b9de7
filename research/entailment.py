"""An evaluator that runs on this machine: does the premise entail the sentence?"""

from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from research.drafts import Evaluation
from warehouse.errors import PadelScoutError

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
# The rules have refused every unknown word by now, so doubt alone is mostly about a paraphrase.
MIN_ENTAILMENT = 0.25
_MAX_TOKENS = 512


class Entailment:
    """`model` is a name on Hugging Face, or a folder that holds such a model."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self.name = model

    @staticmethod
    def check_installed() -> None:
        if not (find_spec("torch") and find_spec("transformers")):
            raise PadelScoutError(
                "The local evaluator needs torch and transformers. Install them with "
                "`pip install '.[entailment]'` in a clone, or use a model server as the evaluator."
            )

    def evaluate(self, sentences: Sequence[tuple[int, str, str]]) -> list[Evaluation]:
        """Judges each (sentence_id, premise, text)."""
        evaluations = []
        for sentence_id, premise, text in sentences:
            score = self.score(premise, text)
            reason = f"The cited claims entail it with a probability of {score:.0%}."
            evaluations.append(Evaluation(sentence_id, score >= MIN_ENTAILMENT, reason))
        return evaluations

    def score(self, premise: str, text: str) -> float:
        tokenizer, model, label = self._loaded
        # Only the premise may be cut: the end of a sentence that was not read would pass unseen.
        pair = tokenizer(
            premise, text, truncation="only_first", max_length=_MAX_TOKENS, return_tensors="pt"
        )
        with import_module("torch").inference_mode():
            return float(model(**pair).logits[0].softmax(-1)[label])

    @cached_property
    def _loaded(self) -> tuple[Any, Any, int]:
        self.check_installed()
        transformers = import_module("transformers")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(self.name)
            # The weights are stored in half precision, which is many times slower on a CPU.
            model = transformers.AutoModelForSequenceClassification.from_pretrained(
                self.name, dtype="float32"
            )
        except (OSError, ValueError) as error:
            raise PadelScoutError(
                f"The entailment model {self.name} could not be loaded. Check its name and the "
                f"network, or name a folder that holds it. {error}"
            ) from None
        labels = {name.lower(): index for index, name in model.config.id2label.items()}
        if "entailment" not in labels:
            raise PadelScoutError(
                f"{self.name} is not an entailment model: its labels are {', '.join(labels)}. "
                f"Use one such as {DEFAULT_MODEL}."
            )
        return tokenizer, model.eval(), labels["entailment"]
