# Not checked by a native speaker.

review-title = { $first } kontra { $second }
review-many = Analiza partii: { $n }
review-result = { $size }, { moves }. Wynik { $result }.
    .unfinished = { $size }, { moves }. Partia niedokończona; stan { $result }.
review-quiet = Żaden pojedynczy ruch nie zmienił wyraźnie szans.
review-lost = { $name } przegrywa partię w ruchu { $number }.
    .slowly = { $name } przegrywa stopniowo; najkosztowniejszy nienaprawiony błąd to ruch { $number }.
review-slide = { $name } przegrywa stopniowo, najwięcej w ruchach od { $first } do { $last }: szanse spadają z { $from }% do { $to }%. Nie znaleziono jednego winnego ruchu.
review-stopped = { $name }: pozycja była { $state ->
    [winning] wygrana
   *[open] grywalna
    } ({ $chance }% szans), ale { $how ->
    [resignation] partię poddano
    [time] skończył się czas
    [grounding] uziemienie było przedwczesne
    [forfeit] przyznano walkower
   *[agreement] grę przerwano
    }.
review-took = W ruchu { $number } { $name } traci { dots.acc }: { $list }.
    .doomed = Pod koniec gry { $name } nie może już uratować { dots.gen }: { $list }.
review-last-chance = Ostatnia znaleziona szansa na ich ratunek to ruch { $number }: { $best } zamiast { $move }.
review-grounded = Uziemiając się w ruchu { $number }, { $name } oddaje { dots.acc }{ $freed ->
    [0] {""}
   *[other] {" "}i uwalnia { $freed } spośród jeńców
    }.
review-margin = { $name }, przewaga { $by }: { $captured } zbite{ $lost ->
    [0] {""}
   *[other] , { $lost } stracone
    }{ $grounding ->
    [0] {""}
   *[other] , { $grounding } z uziemienia
    }{ $land ->
    [0] {""}
   *[other] , { $land } za puste pola
    }{ $komi ->
    [0] {""}
   *[other] , { $komi } komi
    }{ $rest ->
    [0] {""}
   *[other] , { $rest } według rachunku graczy
    }.
review-accuracy = Dokładność: { $list }.

review-heading = Ruch { $number }: { $name } gra { $move }{ $note ->
    [decisive] {" "}(decydujący błąd)
    [costliest] {" "}(najkosztowniejszy błąd)
    [recovered] {" "}(strata później odrobiona)
   *[none] {""}
    }
review-played = Zostaje { $chance }% szans na wygraną, bilans { $lead }.
review-better = Lepsze było { $move }: { $chance }% szans na wygraną, bilans { $lead }.
    .rings = Kropka była dobra, ale nie wybór zamkniętych pierścieni: można było mieć { $chance }% szans, bilans { $lead }.
review-rescue = Ruch { $number }: { $move } mógł jeszcze zapobiec największej stracie
review-line = Wariant: { $line }

page-chance = { $name }: szanse na wygraną w kolejnych ruchach
page-lead = { $name }: oczekiwana przewaga w kolejnych ruchach
page-legend = Na diagramach wariant jest ponumerowany, a kwadraty oznaczają kropki, o które toczy się gra.

habits-player = { $name }: dokładność { $mean }%, liczba partii: { $n }.
habit = { $kind ->
    [oversight] Przeocza zbicie, drabinkę lub sieć
    [miss] Nie widzi zbicia, które można wymusić
    [neglect] Pozwala otoczyć swoją grupę
    [slackness] Wypuszcza grupę przeciwnika
    [cut] Źle ocenia cięcie
    [grounding] Źle ocenia uziemienie
    [rings] Zamyka niewłaściwe pierścienie
   *[position] Źle ocenia pozycję
    }. Błędów: { $count }, partii z nimi: { $games }.

puzzle-task = Ruch ma { $who }. Znajdź najlepszy ruch, przeoczony w ruchu { $number }.
puzzle-right = Dobrze: { $chance }% szans na wygraną, bilans { $lead }.
puzzle-played = Źle, tak jak w partii: { $chance }% szans na wygraną, bilans { $lead }.
puzzle-wrong = Źle: { $chance }% szans na wygraną, bilans { $lead }.
