import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy.io import wavfile

from urform.core.errors import InputError
from urform.dialects import formant_distances, read_formants, read_recordings, spectral_distances


def test_speakers_are_normalised_and_praats_vowels_read(tmp_path):
    path = tmp_path / "formants.csv"
    path.write_text("Speaker,Vowel,IPA,F1,F2\n1,ie,i,300,2200\n1,a,\\as,700,1100\n2,ie,i,400,2900\n2,a,\\as,900,1300\n")
    assert formant_distances(read_formants(path)).between("i", "ɑ") == pytest.approx(8**0.5)


def test_formants_of_no_speaker_are_compared_in_bark(tmp_path):
    (tmp_path / "formants.tsv").write_text("SOUND\tF1\tF2\ni\t300\t2000\ne\t650\t2000\n")
    distances = formant_distances(read_formants(tmp_path / "formants.tsv"))
    assert distances.between("i", "e") == pytest.approx(6.170 - 3.126, abs=1e-3)


def record(path, hertz, rate=16000, seconds=0.2, loudness=0.3):
    times = np.arange(int(rate * seconds)) / rate
    wave = loudness * sum(np.sin(2 * np.pi * f * times) for f in hertz)
    wavfile.write(path, rate, (wave * 32767).astype(np.int16))


def test_spectra_follow_the_sound_and_not_its_duration_or_sampling(tmp_path):
    record(tmp_path / "i_anna.wav", [300, 2200])
    record(tmp_path / "y.wav", [300, 2200], rate=44100, seconds=0.35)
    record(tmp_path / "e.wav", [400, 2000])
    record(tmp_path / "a.wav", [800, 1200])
    record(tmp_path / "ʔ.wav", [800, 1200], loudness=0.002)
    distances = spectral_distances(read_recordings(tmp_path))
    assert 10 * distances.between("i", "y") < distances.between("i", "e") < distances.between("i", "a") / 2
    assert min("iyeaʔ", key=lambda sound: distances.between(sound, "-")) == "ʔ"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 50), st.binary(max_size=8), st.text("ai\t\n 30,.-e"))
def test_any_file_gives_sounds_or_an_input_error(tmp_path, at, damage, text):
    record(tmp_path / "a.wav", [800], seconds=0.01)
    data = (tmp_path / "a.wav").read_bytes()
    (tmp_path / "a.wav").write_bytes(data[:at] + damage + data[at + len(damage) :])
    (tmp_path / "f.tsv").write_text("SOUND\tF1\tF2\na\t700\t1200\ni\t300\t2000\n" + text)
    for measure in (
        lambda: spectral_distances(read_recordings(tmp_path)),
        lambda: formant_distances(read_formants(tmp_path / "f.tsv")),
    ):
        try:
            assert np.isfinite(measure().matrix).all()
        except InputError as error:
            assert error.remedy
