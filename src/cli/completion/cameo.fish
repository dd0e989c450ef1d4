# Completion of cameo for fish. The command supplies the candidates: see cli/help.h.
function __cameo_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l answer (command $words[1] __complete $words[2..] "$typed" 2>/dev/null)
    switch "$answer[1]"
        case words
            string join \n -- $answer[2..]
        case 'program *'
            set -l first (math (string replace 'program ' '' $answer[1]) + 2)
            set -l line (string escape -- $words[$first..]) "$typed"
            complete --do-complete "$line"
        case '*'
            complete --do-complete "__cameo_no_such_command $typed"
    end
end

complete --command cameo --no-files --keep-order --arguments '(__cameo_complete)'
