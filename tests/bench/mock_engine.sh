#!/bin/sh
# A scripted GTP engine: mock_engine.sh COUNT [TURN...]
#
# COUNT is its reply to final_score; "none" refuses and "crash" exits. In every game it plays its
# TURNs in order and then passes. A turn is the reply to genmove, or one of:
#   crash, hang   what they say
#   nap           pass after a second
#   fail          an error reply
#   deaf          pass, and refuse the opponent's moves from then on
#   think         pass, once the kernel has charged this process a tenth of a second
#   think=N       the same for N hundredths
#   slow-start    (first only) not a turn: use half a second of CPU before the first command
# MOCK_NAME replaces its name. Each command is echoed to standard error.

count=$1
shift

burn_ticks() {
    target=
    while read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ </proc/$$/stat; do
        : "${target:=$((user + system + $1))}"
        [ $((user + system)) -lt "$target" ] || return 0
    done
}

if [ "${1-}" = slow-start ]; then
    burn_ticks 50
    shift
fi
script=$*

while read -r command arguments; do
    echo "$command${arguments:+ $arguments}" >&2
    reply='='
    case $command in
    name) reply="= ${MOCK_NAME-Mock}" ;;
    version) reply='= 1.0: Have a nice game!' ;;
    boardsize) [ "$arguments" -le 19 ] || reply='? unacceptable size' ;;
    time_settings) [ "${arguments%% *}" -le 9999 ] || reply='? too long' ;;
    clear_board) turns=$script deaf= ;;
    play) [ -z "$deaf" ] || reply='? illegal move' ;;
    quit) exit 0 ;;
    final_score)
        case $count in
        none) reply='? cannot score' ;;
        crash) exit 1 ;;
        *) reply="= $count" ;;
        esac
        ;;
    genmove)
        turn=${turns%% *}
        turns=${turns#"$turn"}
        turns=${turns# }
        reply='= pass'
        case $turn in
        crash) exit 1 ;;
        hang) sleep 600 ;;
        nap) sleep 1 ;;
        fail) reply='? out of ideas' ;;
        deaf) deaf=yes ;;
        think) burn_ticks 10 ;;
        think=*) burn_ticks "${turn#think=}" ;;
        ?*) reply="= $turn" ;;
        esac
        ;;
    esac
    printf '%s\r\n\r\n' "$reply"
done
