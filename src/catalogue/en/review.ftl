review-title = { $first } against { $second }
review-many = Reviews of { $n } games
review-result = { $size }, { moves }. Result { $result }.
    .unfinished = { $size }, { moves }. Unfinished; the score is { $result }.
review-quiet = No single move changed the chances much.
review-lost = { $name } lost it at move { $number }.
    .slowly = { $name } lost by degrees; the costliest move that was never made good is { $number }.
review-slide = { $name } lost by degrees, most of all in moves { $first } to { $last }: from { $from }% to win to { $to }%. No one move was found to blame.
review-stopped = { $name } { $state ->
    [winning] was winning
   *[open] was still in the game
    }, with a chance of { $chance }%, and { $how ->
    [resignation] resigned
    [time] ran out of time
    [grounding] grounded too early
    [forfeit] forfeited
   *[agreement] stopped playing
    }.
review-took = Move { $number } took { dots } from { $name }: { $list }.
    .doomed = When play stopped, { dots } of { $name } were as good as lost: { $list }.
review-last-chance = The last chance found to save them was move { $number }: { $best } in place of { $move }.
review-grounded = By grounding at move { $number }, { $name } gave up { dots }{ $freed ->
    [0] {""}
   *[other] {" "}and freed { $freed } of the prisoners
    }.
review-margin = The margin of { $by } for { $name } adds up so: captures { $captured }{ $lost ->
    [0] {""}
   *[other] , losses { $lost }
    }{ $grounding ->
    [0] {""}
   *[other] , grounding { $grounding }
    }{ $land ->
    [0] {""}
   *[other] , empty points { $land }
    }{ $komi ->
    [0] {""}
   *[other] , komi { $komi }
    }{ $rest ->
    [0] {""}
   *[other] , the players' own count { $rest }
    }.
review-accuracy = Accuracy: { $list }.

review-heading = Move { $number }: { $name } played { $move }{ $note ->
    [decisive] {" "}(the losing move)
    [costliest] {" "}(the costliest move)
    [recovered] {" "}(and recovered later)
   *[none] {""}
    }
review-played = That left { $chance }% to win, lead { $lead }.
review-better = Better was { $move }: { $chance }% to win, lead { $lead }.
    .rings = The dot was right, but not the choice of rings to close: { $chance }% to win, lead { $lead }, could be had.
review-rescue = Move { $number }: { $move } would still have prevented the largest loss
review-line = Line: { $line }

page-chance = The chance of { $name } to win, by move
page-lead = The lead that { $name } can expect, by move
page-legend = In the diagrams the line is numbered, and squares mark the dots at stake.

habits-player = { $name }: { $mean }% accuracy over { $n } games.
habit = { $kind ->
    [oversight] Leaves dots to a capture, a ladder or a net
    [miss] Misses a capture that could be forced
    [neglect] Lets a group be surrounded
    [slackness] Lets the opponent's group get away
    [cut] Misjudges a cut
    [grounding] Misjudges the grounding
    [rings] Closes the wrong rings
   *[position] Misjudges the position
    }: { $count } times, in { $games } of the games.

puzzle-task = { $who } to play. Find the best move, which was missed at move { $number }.
puzzle-right = Right: { $chance }% to win, lead { $lead }.
puzzle-played = Wrong, as in the game: { $chance }% to win, lead { $lead }.
puzzle-wrong = Wrong: { $chance }% to win, lead { $lead }.
