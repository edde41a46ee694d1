# Not checked by a native speaker.

review-title = { $first } — { $second }
review-many = Разбор партий: { $n }
review-result = { $size }, { moves }. Результат { $result }.
    .unfinished = { $size }, { moves }. Партия не окончена; счёт { $result }.
review-quiet = Ни один ход не изменил шансы заметно.
review-lost = { $name }: партия проиграна на ходу { $number }.
    .slowly = { $name }: партия проиграна постепенно; самая дорогая неисправленная ошибка — ход { $number }.
review-slide = { $name }: партия проиграна постепенно, больше всего на ходах с { $first } по { $last }: шанс на победу упал с { $from }% до { $to }%. Один виновный ход не найден.
review-stopped = { $name }: позиция была { $state ->
    [winning] выигранной
   *[open] игровой
    } (шанс на победу { $chance }%), но { $how ->
    [resignation] партия сдана
    [time] кончилось время
    [grounding] заземление было преждевременным
    [forfeit] засчитано поражение
   *[agreement] игра прекращена
    }.
review-took = На ходу { $number } { $name } теряет { dots.acc }: { $list }.
    .doomed = К концу игры { $name } уже не спасает { dots.acc }: { $list }.
review-last-chance = Последний найденный шанс спасти их был на ходу { $number }: { $best } вместо { $move }.
review-grounded = Заземляясь на ходу { $number }, { $name } отдаёт { dots.acc }{ $freed ->
    [0] {""}
   *[other] {" "}и освобождает { $freed } из пленных
    }.
review-margin = { $name }, перевес { $by }: { $captured } захвачено{ $lost ->
    [0] {""}
   *[other] , { $lost } потеряно
    }{ $grounding ->
    [0] {""}
   *[other] , { $grounding } при заземлении
    }{ $land ->
    [0] {""}
   *[other] , { $land } за пустые пункты
    }{ $komi ->
    [0] {""}
   *[other] , { $komi } коми
    }{ $rest ->
    [0] {""}
   *[other] , { $rest } по подсчёту игроков
    }.
review-accuracy = Точность: { $list }.

review-heading = Ход { $number }: { $name } играет { $move }{ $note ->
    [decisive] {" "}(решающая ошибка)
    [costliest] {" "}(самая дорогая ошибка)
    [recovered] {" "}(позже позиция выправилась)
   *[none] {""}
    }
review-played = После него шанс на победу { $chance }%, разница { $lead }.
review-better = Сильнее было { $move }: шанс на победу { $chance }%, разница { $lead }.
    .rings = Точка верна, но замкнуты не те кольца: был возможен шанс на победу { $chance }%, разница { $lead }.
review-rescue = Ход { $number }: { $move } ещё мог предотвратить самую крупную потерю
review-line = Вариант: { $line }

page-chance = { $name }: шанс на победу по ходам
page-lead = { $name }: ожидаемый перевес по ходам
page-legend = На диаграммах вариант пронумерован, а квадраты отмечают точки, о которых идёт речь.

habits-player = { $name }: точность { $mean }%, партий: { $n }.
habit = { $kind ->
    [oversight] Не замечает захват, лесенку или сеть
    [miss] Упускает форсированный захват
    [neglect] Даёт окружить свою группу
    [slackness] Выпускает группу соперника
    [cut] Неверно оценивает разрезание
    [grounding] Неверно оценивает заземление
    [rings] Замыкает не те кольца
   *[position] Неверно оценивает позицию
    }. Ошибок: { $count }, партий с ними: { $games }.

puzzle-task = Ход { $who }. Найдите лучший ход, упущенный на ходу { $number }.
puzzle-right = Верно: шанс на победу { $chance }%, разница { $lead }.
puzzle-played = Неверно, как и в партии: шанс на победу { $chance }%, разница { $lead }.
puzzle-wrong = Неверно: шанс на победу { $chance }%, разница { $lead }.
