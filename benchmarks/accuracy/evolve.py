"""How far the Bengali dialects lie behind the Pareto front, by the stock of operators.

Usage: python benchmarks/accuracy/evolve.py
"""

from importlib.resources import files

from urform.laws.evolution import assimilation, evolve, mutation, read_paradigm, repertoire

if __name__ == "__main__":
    examples = files("urform") / "examples"
    bengali = read_paradigm(examples / "bengali_verbs.tsv", examples / "bengali_sounds.tsv")
    whole = repertoire(bengali)
    narrow = [law for law in whole if law.comment in ("deletion", "metathesis")]
    narrow += [mutation("A", "e", right="Ch"), assimilation("a", "i", bengali.sounds)]
    for name, stock in (("whole stock", whole), ("only the vowel changes of table 3", narrow)):
        evolution = evolve(bengali, operators=stock, population=300, generations=100)
        for real in evolution.real:
            best = min(dialect.confusion for dialect in evolution.front if dialect.effort <= real.effort)
            print(f"{name}, {real.name}: confusion {real.confusion:.2f}; on the front at no more effort {best:.2f}")
