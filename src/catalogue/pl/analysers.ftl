# Not checked by a native speaker.

analyser-straight = Sąsiedztwo
    .about = kropki stojące bok w bok
fact-straight-joins = stoi obok { $n ->
    [one] { $n } własnej kropki
    [few] { $n } własnych kropek
   *[many] { $n } własnych kropek
    }
fact-straight-presses = stoi obok { dots.gen } przeciwnika

analyser-diagonal = Przekątne
    .about = kropki stykające się po skosie
fact-diagonal-links = łączy się po skosie z { $n ->
    [one] { $n } własną kropką
    [few] { $n } własnymi kropkami
   *[many] { $n } własnymi kropkami
    }
fact-diagonal-leans = stoi po skosie od { dots.gen } przeciwnika

analyser-guard = Ochrona połączeń
    .about = chroni ukośne połączenie przed przecięciem
fact-guard-guards = chroni przed przecięciem { links } po skosie
fact-guard-fills = bez potrzeby wzmacnia { links } po skosie

analyser-cut = Cięcie
    .about = przecina ukośne połączenia przeciwnika
fact-cut-cuts = przecina { links } przeciwnika
fact-cut-peeps = bez wsparcia wciska się w { links } przeciwnika

analyser-capture = Zbicie
    .about = zbija kropki od razu
fact-capture-takes = zbija { dots.acc }
fact-capture-can-wait = może poczekać: nie ma ucieczki dla { dots.gen }

analyser-escape = Ucieczka
    .about = ratuje kropki przed zbiciem
fact-escape-saves = ratuje { dots.acc } przed zbiciem
    .vain = próbuje uratować { dots.acc } przed zbiciem
fact-escape-hopeless = ucieka, choć nie ma ucieczki dla { dots.gen }

analyser-build = Otaczanie
    .about = buduje pierścień wokół kropek przeciwnika
fact-build-threatens = grozi zbiciem { dots.gen }
fact-build-tightens = zostawia { dots.acc } o dwa ruchy od zbicia
fact-build-surrounds = zostawia { dots.acc } o trzy ruchy od zbicia
fact-build-encircles = buduje szeroki pierścień wokół { dots.gen }

analyser-block = Blokada
    .about = przeszkadza w otaczaniu
fact-block-forestalls = uprzedza groźbę zbicia { dots.gen }
fact-block-loosens = rozrywa pierścień wokół { dots.gen } na trzy ruchy przed zamknięciem
fact-block-opens = rozrywa pierścień wokół { dots.gen } na cztery ruchy przed zamknięciem
fact-block-breaks-out = rozrywa szeroki pierścień wokół { dots.gen }

analyser-grounding = Uziemienie
    .about = łączy własne grupy z brzegiem i odcina od niego cudze
fact-grounding-grounds = uziemia { dots.acc }
fact-grounding-nears = przybliża { dots.acc } do brzegu
fact-grounding-denies = nie pozwala uziemić { dots.gen } przeciwnika
fact-grounding-hinders = zagradza { dots.dat } przeciwnika drogę do brzegu

analyser-waste = Puste ruchy
    .about = ruchy, które nic nie dają albo tracą kropkę
fact-waste-suicide = zostaje od razu zbity
fact-waste-own-house = wypełnia własny domek
fact-waste-exposed = może zostać zbity jednym ruchem
fact-waste-idle = nie dotyka niczego, co da się jeszcze zbić
fact-waste-remote = leży daleko od walki

analyser-ladder = Drabinka
    .about = łapie i ratuje kropki serią gróźb
fact-ladder-catches = łapie { dots.acc } w drabinkę
    .vain = próbuje złapać { dots.acc } w drabinkę
fact-ladder-saves = ratuje { dots.acc } przed drabinką
    .vain = próbuje uratować { dots.acc } przed drabinką

analyser-fork = Widełki
    .about = dwie groźby jednym ruchem
fact-fork-forks = stwarza dwie groźby naraz i zdobywa co najmniej { dots.acc }
    .vain = stwarza dwie groźby naraz, ale jest na nie obrona
fact-fork-averts = zapobiega podwójnej groźbie zbicia { dots.gen }

analyser-counter = Kontratak
    .about = ratuje kropki, zbijając napastników
fact-counter-frees = ratuje { dots.acc }, zbijając napastników
    .vain = próbuje uratować { dots.acc }, zbijając napastników

analyser-race = Wyścig
    .about = walka wzdłuż brzegu
fact-race-runs = ucieka wzdłuż brzegu z { dots.ins }
fact-race-heads-off = zabiega drogę { dots.dat } przy brzegu
fact-race-first-line = leży na brzegu
fact-race-second-line = leży tuż przy brzegu

analyser-link = Łączenie
    .about = łączy własne grupy i rozdziela cudze
fact-link-joins-chains = łączy dwa własne łańcuchy
fact-link-parts-chains = wchodzi między dwa łańcuchy przeciwnika
fact-link-joins-groups = łączy { dots.acc } z inną grupą
fact-link-parts-groups = odcina { dots.acc } przeciwnika od innej grupy

analyser-house = Domki
    .about = zamyka własne domki i psuje cudze
fact-house-makes = zamyka domek z { points.gen }
fact-house-spoils = psuje domek przeciwnika z { points.gen }

analyser-influence = Wpływ
    .about = walka o wolną przestrzeń
fact-influence-extends = wychodzi od własnych kropek na wolną przestrzeń
fact-influence-approaches = podchodzi do kropek przeciwnika od wolnej strony
fact-influence-claims = zajmuje { points } wolnej przestrzeni
fact-influence-centre = zajmuje środek wolnej przestrzeni

analyser-reply = Odpowiedź
    .about = odpowiada przy ostatnim ruchu
fact-reply-touches = odpowiada tuż przy ostatnim ruchu
fact-reply-nearby = odpowiada w pobliżu ostatniego ruchu

analyser-mirror = Lustro
    .about = gra z przeciwnikiem, który lustrzanie powtarza ruchy
fact-mirror-breaks = łamie symetrię w jej środku
fact-mirror-approaches = zmierza do środka symetrii

analyser-shape = Kształt
    .about = dobre i złe kształty
fact-shape = tworzy kształt, który zwykle jest { $sign ->
    [bad] zły
   *[good] dobry
    }

analyser-vision = Wzrok
    .about = pierwsze wrażenie silnika, wyrobione w jego własnych partiach
fact-vision = dla wprawnego oka wygląda { $sign ->
    [bad] słabo
   *[good] obiecująco
    }

analyser-forecast = Liczenie
    .about = sprawdzanie ruchów naprzód
fact-forecast-holds = wytrzymuje liczenie: { $chance }% szans na wygraną
fact-forecast-level = po przeliczeniu nie jest lepszy ani gorszy od innych: { $chance }% szans na wygraną
fact-forecast-short = nie wytrzymuje liczenia: { $chance }% szans na wygraną
fact-forecast-combination = zaczyna serię gróźb, która kończy się zbiciem
fact-forecast-trap = przygotowuje serię gróźb, która kończy się zbiciem
