#!/usr/bin/env bash
# Has the real Twiddle and Fifteen (Debian: sgt-puzzles) make games and load gridturn's save files.
# Two screenshots are the same bytes exactly when they show the same board.
# usage: check-twiddle.sh GRIDTURN
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
PATH=$PATH:/usr/games

# usage: look_alike GAME SAVE ARGUMENTS...: whether SAVE shows the board that the ARGUMENTS open.
look_alike() {
    rm -f one.png other.png
    "sgt-$1" --screenshot one.png --load "$2" || fail "$1 cannot load $2"
    "sgt-$1" --screenshot other.png "${@:3}" || fail "$1 cannot open ${*:3}"
    cmp -s one.png other.png
}

# usage: field KEY VALUE: prints a line of a save.
field() {
    printf '%-8s:%d:%s\n' "$1" "${#2}" "$2"
}

# usage: value KEY SAVE
value() {
    grep "^$1 *:" "$2" | cut -d: -f3
}

# usage: at_state N SAVE: prints SAVE as Undo or Redo would leave it at state N.
at_state() {
    sed "s/^STATEPOS:.*/$(field STATEPOS "$1")/" "$2"
}

# usage: solved_id ID: prints the ID with its tiles in order and upright, and a blank last.
solved_id() {
    local parameters=${1%%:*} tiles
    tiles=$(grep -oE '[0-9]+' <<<"${1#*:}" | sort -n | paste -sd,)
    case $parameters in
    *o*) echo "$parameters:${tiles//,/u}u" ;;
    *n*) echo "$parameters:$tiles" ;;
    *) echo "$parameters:${tiles#0,},0" ;;
    esac
}

# usage: check_end GAME SAVE ID: checks that SAVE's last move, and no earlier one, wins the game ID.
check_end() {
    local states
    states=$(value NSTATES "$2")
    at_state "$states" "$2" >last.sav
    look_alike "$1" last.sav "$(solved_id "$3")" || fail "the moves for $3 do not solve it"
    # One Undo must show another board, or the comparison above would prove nothing.
    at_state $((states - 1)) "$2" >undone.sav
    if look_alike "$1" undone.sav "$(solved_id "$3")"; then fail "$3 looks solved a move early"; fi
}

# usage: play GAME PARAMETERS
play() {
    local id
    id=$("sgt-$1" --generate 1 "$2#1")
    gridturn solve --format twiddle <<<"$id" >solved.sav
    [ "$(value STATEPOS solved.sav)" = "$(value NSTATES solved.sav)" ] || fail "$id opens unsolved"
    check_end "$1" solved.sav "$id"
    echo "ok: $1 plays $2 to the end in $(grep -c '^MOVE' solved.sav) moves"
}

# usage: rescue GAME PARAMETERS MOVE MOVE: solves the save of a player who made the two moves,
# restarted, made them again, made one more and undid it.
rescue() {
    local id
    id=$("sgt-$1" --generate 1 "$2#2")
    {
        "sgt-$1" --generate 1 --save new "$2#2" >/dev/null
        grep -v '^NSTATES\|^STATEPOS' new0
        field NSTATES 7
        field STATEPOS 6
        field MOVE "$4"
        field MOVE "$3"
        field RESTART "${id#*:}"
        field MOVE "$3"
        field MOVE "$4"
        field MOVE "$3"
    } >stuck.sav
    gridturn solve stuck.sav --format twiddle --rewind >rewound.sav
    look_alike "$1" rewound.sav --load stuck.sav || fail "$2 does not open where the player was"
    if look_alike "$1" rewound.sav "$id"; then fail "$2 opens where the player began"; fi
    at_state 3 stuck.sav >before-restart.sav
    at_state 3 rewound.sav >undone.sav
    look_alike "$1" undone.sav --load before-restart.sav || fail "$2 has lost its history"
    check_end "$1" rewound.sav "$id"
    gridturn verify stuck.sav rewound.sav 2>log || fail "$(cat log)"
    echo "ok: $1 takes up a stuck game of $2"
}

presets=(3x3n2r 3x3n2 3x3n2o 4x4n2 4x4n2o 4x4n3 5x5n3 6x6n4)
for parameters in "${presets[@]}" 5x3n2 2x6n2 6x5n2r 5x4n3ro; do
    play twiddle "$parameters"
done
play fifteen 4x4
play fifteen 5x3

rescue twiddle 4x4n2 M0,1,1 M1,2,-1
rescue twiddle 4x4n3o M1,0,-1 M0,1,1
