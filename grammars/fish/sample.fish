source (status dirname)/colours.fish

set -gx EDITOR vim

function mkcd --description 'Make a folder and enter it'
    if test -d $argv[1]
        echo "end"
    else if not mkdir -p $argv[1]
        return 1
    end
    cd $argv[1]
end

# Greets by the time of day.
function fish_greeting
    switch (date +%p)
        case AM
            echo morning; and begin; date; end
    end
end
