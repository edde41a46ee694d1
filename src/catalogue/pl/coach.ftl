# Not checked by a native speaker.

why-best = { $who } { $move } to najlepszy ruch: { $chance }% szans na wygraną, bilans { $lead }.
why-equal = { $who } { $move } to ruch nie gorszy niż { $best }: { $chance }% szans na wygraną, bilans { $lead }.
why-fair = { $who } { $move } to dopuszczalny ruch: { $chance }% szans na wygraną, bilans { $lead }. Najlepszy to { $best }: { $best-chance }%, { $best-lead }.
why-mistake = { $who } { $move } to błąd: { $chance }% szans na wygraną, bilans { $lead }. Najlepszy ruch to { $best }: { $best-chance }%, { $best-lead }.
move-rings = { $move } ({ $rings ->
    [0] bez zamykania pierścienia
    [1] z zamknięciem pierścienia przez { $list }
   *[other] z zamknięciem pierścieni przez { $list }
    })
with-line = { $text } Wariant: { $line }
    .averted = { $text } Groziło: { $line }
    .unanswered = { $text } Jeśli nie będzie odpowiedzi: { $line }
    .undisturbed = { $text } Jeśli nikt nie przeszkodzi: { $line }
why-nothing = Ten ruch prawie nie zmienia losu żadnej grupy.

role-move = Ruch { $move } { $does }.
role-despite = Ruch { $move } { $does }, ale to za mało.
role-grounding = Uziemienie { $does }.
    .answer = { $who } odpowiada uziemieniem, które { $does }.
    .better = Lepsze jest uziemienie, które { $does }.
role-otherwise = W przeciwnym razie { $who } zagra { $move }, a ten ruch { $does }.
role-answer = { $who } odpowiada { $move }, a ten ruch { $does }.
role-better = Lepszy ruch { $move } { $does }.

reason-ends = kończy partię z wynikiem { $margin }{ $n ->
    [0] {""}
   *[other] , oddając { dots.acc } ({ $list })
    }
reason-captures = zbija { dots.acc } ({ $list })
reason-encircles = otacza { dots.acc } ({ $list }) pierścieniem, który może zostać otwarty
reason-traps = łapie { dots.acc }: dla { $list } nie ma już ucieczki
reason-forks = podwójną groźbą wygrywa co najmniej { dots.acc }: { $list } albo inne
reason-takes = wymusza zbicie { dots.gen } ({ $list })
reason-saves = ratuje { dots.acc } ({ $list }) przed zbiciem
reason-threatens = grozi zbiciem { dots.gen } ({ $list })
reason-foresees = w przewidywanym wariancie wygrywa { dots.acc } ({ $list })
reason-prepares = { $to ->
    [0] sprawia, że uziemienie wygrywa: { $margin }
   *[other] przybliża wygrywające uziemienie ({ $margin }); pozostało ruchów: { $to }
    }
reason-grounds = łączy { dots.acc } ({ $list }) z brzegiem
reason-cuts = odcina { $first } od { $second }
reason-joins = łączy { $first } z { $second }
reason-surrounds = zacieśnia pierścień wokół { dots.gen } ({ $list }): liczba ruchów do zamknięcia spada z { $from } do { $to }
reason-frees = poszerza wyjście dla { dots.gen } ({ $list }): liczba ruchów do otoczenia rośnie z { $from } do { $to }
reason-blocks = zagradza drogę { dots.dat } ({ $list }): liczba ruchów do brzegu rośnie z { $from } do { $to }
reason-nears = prowadzi { dots.acc } ({ $list }) do brzegu: liczba ruchów do niego spada z { $from } do { $to }
reason-encloses = zwiększa liczbę otoczonych pustych pól z { $from } do { $to }
reason-fate = zmienia szansę przeżycia { dots.gen } gracza { $owner } ({ $list }) z { $from }% na { $to }%

ground-wins = Czas na uziemienie: { $who } wygrywa różnicą { $by }.
ground-draws = Uziemienie daje teraz { $who } remis.
ground-loses = Nie uziemiaj się: { $who } przegra różnicą { $by }.
ground-sum = Zbite { $captured }, stracone { $lost }, oddane { $given }{ $freed ->
    [0] {""}
   *[other] , uwolnione { $freed }
    }{ $komi ->
    [0] {""}
   *[other] , komi { $komi }
    }; razem { $margin }.
ground-gives-up = Bez połączenia z brzegiem: { dots } ({ $list }).
ground-way = Jeśli nikt nie przeszkodzi, uziemienie wygra różnicą { $by } za { moves }: { $line }.
ground-no-way = Bez kolejnych zbić nie znaleziono drogi do wygrywającego uziemienia.

status-grounded = { $who }, { dots } ({ $list }): grupa uziemiona.
status-group = { $who }, { dots } ({ $list }): grupa { $fate ->
    [safe] bezpieczna
    [lost] stracona
   *[in_danger] zagrożona
    }, { $chance }% szans na przeżycie{ $attacked ->
    [none] {""}
   *[other] {" "}({ $attacked }%, jeśli zacznie rywal)
    }. Ruchów do brzegu: { $ground ->
    [none] brak drogi
   *[other] { $ground }
    }; do otoczenia: { $close ->
    [none] ponad 6
   *[other] { $close }
    }.
status-line = { $n ->
    [1] {"."}
   *[other] : { $line }
    }
status-save = Jeśli zacznie właściciel, ratuje ją { $move }{ status-line }
    .try = Najlepsza obrona to { $move }{ status-line }
status-kill = Zabija ją { $move }{ status-line }
    .try = Najlepszy atak to { $move }{ status-line }
status-legend = Żółte: zagrożone (blade: lekko). Fioletowe: stracone.
