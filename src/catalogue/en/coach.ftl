# The verdict on a move.
why-best = { $who } { $move } is the best move: { $chance }% to win, lead { $lead }.
why-equal = { $who } { $move } is as good as { $best }: { $chance }% to win, lead { $lead }.
why-fair = { $who } { $move } is playable: { $chance }% to win, lead { $lead }. The best is { $best }: { $best-chance }%, { $best-lead }.
why-mistake = { $who } { $move } is a mistake: { $chance }% to win, lead { $lead }. The best is { $best }: { $best-chance }%, { $best-lead }.
move-rings = { $move } ({ $rings ->
    [0] closing no ring
    [1] closing the ring through { $list }
   *[other] closing the rings through { $list }
    })
with-line = { $text } Line: { $line }
    .averted = { $text } The threat was: { $line }
    .unanswered = { $text } If it is not answered: { $line }
    .undisturbed = { $text } If nobody interferes: { $line }
why-nothing = It changes the fate of no group by much.

# A reason's sentence. $does is one of the phrases below.
role-move = { $move } { $does }.
role-despite = { $move } { $does }, but that is not enough.
role-grounding = Grounding { $does }.
    .answer = { $who } answers by grounding, which { $does }.
    .better = Grounding is better: it { $does }.
role-otherwise = Otherwise { $who } plays { $move }, which { $does }.
role-answer = { $who } answers { $move }, which { $does }.
role-better = The better { $move } { $does }.

# Each completes "The move ...". It is about $n dots, which $list names.
reason-ends = ends the game at { $margin }{ $n ->
    [0] {""}
   *[other] , giving up { dots } ({ $list })
    }
reason-captures = captures { dots } ({ $list })
reason-encircles = puts { dots } ({ $list }) in a ring, which can stay open
reason-traps = traps { dots }: { $list } cannot get away
reason-forks = wins at least { dots } by a double threat: { $list }, or else others
reason-takes = wins { dots } ({ $list }) by force
reason-saves = saves { dots } ({ $list }) from capture
reason-threatens = threatens to win { dots } ({ $list })
reason-foresees = wins { dots } ({ $list }) in the line foreseen
reason-prepares = { $to ->
    [0] makes grounding win, at { $margin }
    [1] leaves 1 move to a grounding that wins, at { $margin }
   *[other] leaves { $to } moves to a grounding that wins, at { $margin }
    }
reason-grounds = joins { dots } ({ $list }) to the edge
reason-cuts = cuts { $first } from { $second }
reason-joins = joins { $first } to { $second }
reason-surrounds = tightens the ring round { dots } ({ $list }): the moves to close it go from { $from } to { $to }
reason-frees = widens the way out for { dots } ({ $list }): the moves to close a ring go from { $from } to { $to }
reason-blocks = bars the way of { dots } ({ $list }): the moves to the edge go from { $from } to { $to }
reason-nears = leads { dots } ({ $list }) towards the edge: the moves to it go from { $from } to { $to }
reason-encloses = takes the enclosed empty points from { $from } to { $to }
reason-fate = takes the chance of { $owner }'s { dots } ({ $list }) to survive from { $from }% to { $to }%

ground-wins = Ground now: { $who } wins by { $by }.
ground-draws = Grounding now is a draw for { $who }.
ground-loses = Do not ground: { $who } would lose by { $by }.
ground-sum = Captured { $captured }, less { $lost } lost, less { $given } given up{ $freed ->
    [0] {""}
   *[other] , less { $freed } set free
    }{ $komi ->
    [0] {""}
   *[other] , komi { $komi }
    }: { $margin }.
ground-gives-up = Not joined to the edge: { dots } ({ $list }).
ground-way = If nobody interferes, grounding wins by { $by } after { moves }: { $line }.
ground-no-way = No way to a winning grounding was found without further captures.

status-grounded = { $who }, { dots } ({ $list }): grounded.
status-group = { $who }, { dots } ({ $list }): { $fate ->
    [safe] safe
    [lost] lost
   *[in_danger] in danger
    }, { $chance }% to survive{ $attacked ->
    [none] {""}
   *[other] {" "}({ $attacked }% if attacked first)
    }. Moves to the edge: { $ground ->
    [none] no way
   *[other] { $ground }
    }; to close a ring: { $close ->
    [none] over 6
   *[other] { $close }
    }.
status-line = { $n ->
    [1] {"."}
   *[other] : { $line }
    }
status-save = If its owner moves first, { $move } saves it{ status-line }
    .try = Its best defence is { $move }{ status-line }
status-kill = { $move } kills it{ status-line }
    .try = The best attack is { $move }{ status-line }
status-legend = Amber: in danger, pale if slight. Violet: lost.
