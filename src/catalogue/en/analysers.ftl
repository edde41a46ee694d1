# The analysers and their facts. Each fact completes "The move ...", and $n is its magnitude.
# `.vain` is said in its place when playing the line does not bear it out.

analyser-straight = Straight
    .about = straight cohesion: dots side by side
fact-straight-joins = stands beside { $n ->
    [one] { $n } own dot
   *[other] { $n } own dots
    }
fact-straight-presses = stands beside { $n ->
    [one] { $n } enemy dot
   *[other] { $n } enemy dots
    }

analyser-diagonal = Diagonal
    .about = diagonal cohesion: dots corner to corner
fact-diagonal-links = links diagonally to { $n ->
    [one] { $n } own dot
   *[other] { $n } own dots
    }
fact-diagonal-leans = stands diagonally to { $n ->
    [one] { $n } enemy dot
   *[other] { $n } enemy dots
    }

analyser-guard = Guard
    .about = guarding a diagonal link against a cut
fact-guard-guards = guards { $n ->
    [one] { $n } diagonal link
   *[other] { $n } diagonal links
    } against a cut
fact-guard-fills = fills { $n ->
    [one] { $n } diagonal link
   *[other] { $n } diagonal links
    } that nothing threatens

analyser-cut = Cut
    .about = cutting the opponent's diagonal link
fact-cut-cuts = cuts { $n ->
    [one] { $n } enemy link
   *[other] { $n } enemy links
    }
fact-cut-peeps = pushes into { $n ->
    [one] { $n } enemy link
   *[other] { $n } enemy links
    } without support

analyser-capture = Capture
    .about = capturing at once
fact-capture-takes = captures { dots }
fact-capture-can-wait = can wait: { dots } cannot get away

analyser-escape = Escape
    .about = escaping capture
fact-escape-saves = saves { dots } from capture
    .vain = tries to save { dots } from capture
fact-escape-hopeless = runs with { dots } that cannot get away

analyser-build = Build
    .about = building towards an enclosure
fact-build-threatens = threatens to capture { dots }
fact-build-tightens = leaves { dots } two moves from capture
fact-build-surrounds = leaves { dots } three moves from capture
fact-build-encircles = works on a wide ring round { dots }

analyser-block = Block
    .about = blocking the opponent's enclosure
fact-block-forestalls = forestalls a threat to { dots }
fact-block-loosens = breaks a ring three moves from closing on { dots }
fact-block-opens = breaks a ring four moves from closing on { dots }
fact-block-breaks-out = breaks a wide ring round { dots }

analyser-grounding = Grounding
    .about = joining groups to the edge, and keeping the opponent's from it
fact-grounding-grounds = grounds { dots }
fact-grounding-nears = brings { dots } nearer to the edge
fact-grounding-denies = keeps { $n ->
    [one] { $n } enemy dot
   *[other] { $n } enemy dots
    } from grounding
fact-grounding-hinders = stands in the way of { $n ->
    [one] { $n } enemy dot
   *[other] { $n } enemy dots
    } to the edge

analyser-waste = Waste
    .about = useless and suicidal points
fact-waste-suicide = is captured at once
fact-waste-own-house = fills an own house
fact-waste-exposed = can be captured with one move
fact-waste-idle = touches nothing that can still be captured
fact-waste-remote = is far from the play

analyser-ladder = Ladder
    .about = ladders, read to their end for both sides
fact-ladder-catches = catches { dots } in a ladder
    .vain = tries to catch { dots } in a ladder
fact-ladder-saves = saves { dots } from a ladder
    .vain = tries to save { dots } from a ladder

analyser-fork = Fork
    .about = two threats with one move
fact-fork-forks = makes two threats at once, to win at least { dots }
    .vain = makes two threats at once, which can be met
fact-fork-averts = averts a double threat to { dots }

analyser-counter = Counter
    .about = capturing the dots that enclose
fact-counter-frees = saves { dots } by capturing their attackers
    .vain = tries to save { dots } by capturing their attackers

analyser-race = Race
    .about = the race along the edge
fact-race-runs = runs along the edge with { dots }
fact-race-heads-off = heads off { dots } at the edge
fact-race-first-line = lies on the edge
fact-race-second-line = lies next to the edge

analyser-link = Link
    .about = weak links: single points between two chains or groups
fact-link-joins-chains = joins two own chains
fact-link-parts-chains = comes between two enemy chains
fact-link-joins-groups = joins { dots } to another group
fact-link-parts-groups = keeps { $n ->
    [one] { $n } enemy dot
   *[other] { $n } enemy dots
    } from another group

analyser-house = House
    .about = closing a house, where empty points count
fact-house-makes = closes a house of { points }
fact-house-spoils = spoils an enemy house of { points }

analyser-influence = Influence
    .about = influence over open ground
fact-influence-extends = extends from own dots into open ground
fact-influence-approaches = approaches enemy dots from open ground
fact-influence-claims = claims { points } of open ground
fact-influence-centre = takes the middle of the open ground

analyser-reply = Reply
    .about = answering the last move
fact-reply-touches = answers the last move at close quarters
fact-reply-nearby = answers near the last move

analyser-mirror = Mirror
    .about = play against an opponent who mirrors every move
fact-mirror-breaks = breaks the mirror at its centre
fact-mirror-approaches = heads for the centre of the mirror

analyser-shape = Shape
    .about = learned patterns of the eight neighbours
fact-shape = makes a shape that tends to be { $sign ->
    [bad] bad
   *[good] good
    }

analyser-vision = Vision
    .about = the engine's first impression, learned from its own games; from level 2
fact-vision = looks { $sign ->
    [bad] poor
   *[good] promising
    } to the trained eye

analyser-forecast = Forecast
    .about = the look-ahead
fact-forecast-holds = holds up in the look-ahead, with { $chance }% to win
fact-forecast-level = is neither better nor worse than the rest in the look-ahead, with { $chance }% to win
fact-forecast-short = falls short in the look-ahead, with { $chance }% to win
fact-forecast-combination = starts a run of threats that ends in a capture
fact-forecast-trap = prepares a run of threats that ends in a capture
