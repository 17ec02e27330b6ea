"""A language model takes a seat: pip install transformers, then python examples/language_model.py [MODEL]"""

import sys

from transformers import pipeline

import gamenight

model = pipeline("text-generation", sys.argv[1] if sys.argv[1:] else "HuggingFaceTB/SmolLM2-135M-Instruct")


def reply(prompt: str) -> str:
    (answer,) = model([{"role": "user", "content": prompt}], max_new_tokens=24, do_sample=False)
    return answer["generated_text"][-1]["content"]


bot = gamenight.TextBot(reply)
print(gamenight.tournament("uno", {"model": bot, "random": "random"}, games=4))
print(f"{bot.unreadable} of {bot.replies} replies could not be read, and {bot.fallbacks} moves were made at random.")
for text in list(bot.last_unreadable)[-3:]:
    print(f"Unreadable: {text!r}")
