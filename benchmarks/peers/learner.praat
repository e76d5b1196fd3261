# Praat's Gradual Learning Algorithm. Given a folder, it saves the grammar and its predictions there, as
# `urform ot learn` does. Given "-", it prints the time of learning alone.
form Learn
    sentence Grammar_file
    sentence Pairs_file
    natural Forms 400000
    sentence Folder -
endform
grammar = Read from file: grammar_file$
Reset all rankings: 100
Read from file: pairs_file$
plusObject: grammar
stopwatch
Learn: 2, "Symmetric all", 1, forms / 4, 0.1, 4, 0.1, "yes", 1
seconds = stopwatch
if folder$ = "-"
    writeInfoLine: "seconds ", seconds
else
    selectObject: grammar
    Save as text file: folder$ + "/praat.OTGrammar"
    To output Distributions: 100000, 2
    Save as text file: folder$ + "/praat.Distributions"
endif
