"""The sound system, as the pages' scripts read it."""

from urform.reconstruct.system.results import Correspondence, SoundSystem
from urform.report.word_data import Data

_MOST_EXAMPLES, _MOST_CORRESPONDENCES = 5, 20


def system_data(system: SoundSystem) -> Data:
    def correspondences(found: tuple[Correspondence, ...]) -> list[Data]:
        return [
            {
                "reflexes": [own.reflexes.get(name, "") for name in system.languages],
                "context": own.context,
                "words": len(own.cogids),
                "cogids": own.cogids[:_MOST_EXAMPLES],
            }
            for own in found[:_MOST_CORRESPONDENCES]
        ]

    phonemes = [
        {
            "sound": phoneme.sound,
            "count": phoneme.count,
            "probability": round(phoneme.probability, 3),
            "alternatives": [(text, round(share, 3)) for text, share in phoneme.alternatives],
            "reflexes": [phoneme.reflexes.get(name, ()) for name in system.languages],
            "correspondences": correspondences(phoneme.correspondences),
            "contrasts": [
                {"other": own.other, "cogids": own.cogids, "context": own.context, "merged": own.merged_in}
                for own in phoneme.contrasts
            ],
        }
        for phoneme in system
    ]
    questions = [
        {
            "text": question.text,
            "words": len(question.cogids),
            "cogids": question.cogids[:_MOST_EXAMPLES],
            "answers": [
                own._asdict() | {"probability": round(own.probability, 3), "decision": own.decision.stored()}
                for own in question.answers
            ],
        }
        for question in system.questions
    ]
    described = {"languages": system.languages, "stress": system.stress, "added": correspondences(system.added)}
    return {"phonemes": phonemes, "questions": questions, **described}
