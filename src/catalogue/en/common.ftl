# Counted nouns, for any message that has $n. Other languages add their cases as attributes.
dots = { $n ->
    [one] { $n } dot
   *[other] { $n } dots
    }
points = { $n ->
    [one] { $n } point
   *[other] { $n } points
    }
moves = { $n ->
    [one] { $n } move
   *[other] { $n } moves
    }

# A move that is no dot, as it is typed. Other languages put their own words for ground, pass and resign.
move-word = { $move }

and-more = { $dots } and { $n } more
