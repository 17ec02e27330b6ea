"""A language model takes a seat: pip install transformers, then python examples/language_model.py [MODEL]"""

import sys

from transformers import pipeline

import gamenight

name = sys.argv[1] if sys.argv[1:] else "HuggingFaceTB/SmolLM2-135M-Instruct"
model = pipeline("text-generation", name, dtype="float32")  # Half precision is slow on a CPU.


def reply(prompt: str) -> str:
    # A model this small copies the position back unless its answer is begun for it.
    chat = [{"role": "user", "content": prompt}, {"role": "assistant", "content": "I choose option"}]
    (answer,) = model(chat, max_new_tokens=12, do_sample=False, continue_final_message=True)
    return answer["generated_text"][-1]["content"]


bot = gamenight.TextBot(reply)
print(gamenight.tournament("yahtzee", {"model": bot, "random": "random"}, games=2))
print(f"{bot.unreadable} of {bot.replies} replies could not be read, and {bot.fallbacks} moves were made at random.")
for text in list(bot.last_unreadable)[-3:]:
    print(f"Unreadable: {text!r}")
