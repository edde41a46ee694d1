# Not checked by a native speaker.

dots = { $n ->
    [one] { $n } kropka
    [few] { $n } kropki
   *[many] { $n } kropek
    }
    .acc = { $n ->
        [one] { $n } kropkę
        [few] { $n } kropki
       *[many] { $n } kropek
        }
    .gen = { $n ->
        [one] { $n } kropki
        [few] { $n } kropek
       *[many] { $n } kropek
        }
    .dat = { $n ->
        [one] { $n } kropce
        [few] { $n } kropkom
       *[many] { $n } kropkom
        }
    .ins = { $n ->
        [one] { $n } kropką
        [few] { $n } kropkami
       *[many] { $n } kropkami
        }
points = { $n ->
    [one] { $n } pole
    [few] { $n } pola
   *[many] { $n } pól
    }
    .gen = { $n ->
        [one] { $n } pola
        [few] { $n } pól
       *[many] { $n } pól
        }
links = { $n ->
    [one] { $n } połączenie
    [few] { $n } połączenia
   *[many] { $n } połączeń
    }
moves = { $n ->
    [one] { $n } ruch
    [few] { $n } ruchy
   *[many] { $n } ruchów
    }

move-word = { $move ->
    [ground] { page-move-ground }
    [pass] { page-move-pass }
    [resign] { page-move-resign }
   *[other] { $move }
    }

and-more = { $dots } i jeszcze { $n }
