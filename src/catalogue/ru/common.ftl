# Not checked by a native speaker.

dots = { $n ->
    [one] { $n } точка
    [few] { $n } точки
   *[many] { $n } точек
    }
    .acc = { $n ->
        [one] { $n } точку
        [few] { $n } точки
       *[many] { $n } точек
        }
    .gen = { $n ->
        [one] { $n } точки
        [few] { $n } точек
       *[many] { $n } точек
        }
    .dat = { $n ->
        [one] { $n } точке
        [few] { $n } точкам
       *[many] { $n } точкам
        }
points = { $n ->
    [one] { $n } пункт
    [few] { $n } пункта
   *[many] { $n } пунктов
    }
    .gen = { $n ->
        [one] { $n } пункта
        [few] { $n } пунктов
       *[many] { $n } пунктов
        }
links = { $n ->
    [one] { $n } связь
    [few] { $n } связи
   *[many] { $n } связей
    }
moves = { $n ->
    [one] { $n } ход
    [few] { $n } хода
   *[many] { $n } ходов
    }

move-word = { $move ->
    [ground] { page-move-ground }
    [pass] { page-move-pass }
    [resign] { page-move-resign }
   *[other] { $move }
    }

and-more = { $dots } и ещё { $n }
