# Not checked by a native speaker.

why-best = { $who } { $move } — лучший ход: шанс на победу { $chance }%, разница { $lead }.
why-equal = { $who } { $move } — ход не хуже, чем { $best }: шанс на победу { $chance }%, разница { $lead }.
why-fair = { $who } { $move } — возможный ход: шанс на победу { $chance }%, разница { $lead }. Лучший — { $best }: { $best-chance }%, { $best-lead }.
why-mistake = { $who } { $move } — ошибка: шанс на победу { $chance }%, разница { $lead }. Лучший ход — { $best }: { $best-chance }%, { $best-lead }.
move-rings = { $move } ({ $rings ->
    [0] не замыкая кольца
    [1] замыкая кольцо через { $list }
   *[other] замыкая кольца через { $list }
    })
with-line = { $text } Вариант: { $line }
    .averted = { $text } Грозило: { $line }
    .unanswered = { $text } Если не ответить: { $line }
    .undisturbed = { $text } Если не помешают: { $line }
why-nothing = Судьбу групп этот ход почти не меняет.

role-move = Ход { $move } { $does }.
role-despite = Ход { $move } { $does }, но этого мало.
role-grounding = Заземление { $does }.
    .answer = { $who } отвечает заземлением, и оно { $does }.
    .better = Сильнее заземление: оно { $does }.
role-otherwise = Иначе { $who } сыграет { $move }, и этот ход { $does }.
role-answer = { $who } отвечает { $move }, и этот ход { $does }.
role-better = Более сильный ход { $move } { $does }.

reason-ends = заканчивает партию со счётом { $margin }{ $n ->
    [0] {""}
   *[other] , отдавая { dots.acc } ({ $list })
    }
reason-captures = захватывает { dots.acc } ({ $list })
reason-encircles = берёт в кольцо { dots.acc } ({ $list }), не замыкая его
reason-traps = ловит { dots.acc }: { $list } уже не уйти
reason-forks = двойной угрозой выигрывает как минимум { dots.acc }: { $list } или другие
reason-takes = форсированно выигрывает { dots.acc } ({ $list })
reason-saves = спасает { dots.acc } ({ $list }) от захвата
reason-threatens = грозит выиграть { dots.acc } ({ $list })
reason-foresees = в ожидаемом варианте выигрывает { dots.acc } ({ $list })
reason-prepares = { $to ->
    [0] делает заземление победным: { $margin }
   *[other] приближает победное заземление ({ $margin }); осталось ходов: { $to }
    }
reason-grounds = соединяет { dots.acc } ({ $list }) с краем
reason-cuts = отрезает { $first } от { $second }
reason-joins = соединяет { $first } с { $second }
reason-surrounds = сжимает кольцо вокруг { dots.gen } ({ $list }): ходов до замыкания было { $from }, стало { $to }
reason-frees = расширяет выход для { dots.gen } ({ $list }): ходов до окружения было { $from }, стало { $to }
reason-blocks = преграждает путь { dots.dat } ({ $list }): ходов до края было { $from }, стало { $to }
reason-nears = ведёт { dots.acc } ({ $list }) к краю: ходов до него было { $from }, стало { $to }
reason-encloses = увеличивает число окружённых пустых пунктов с { $from } до { $to }
reason-fate = меняет шанс выжить для { dots.gen } { $owner } ({ $list }) с { $from }% на { $to }%

ground-wins = Пора заземляться: { $who } выигрывает с перевесом { $by }.
ground-draws = Заземление сейчас даёт { $who } ничью.
ground-loses = Заземляться нельзя: { $who } проиграет с разницей { $by }.
ground-sum = Захвачено { $captured }, потеряно { $lost }, отдано { $given }{ $freed ->
    [0] {""}
   *[other] , освобождено { $freed }
    }{ $komi ->
    [0] {""}
   *[other] , коми { $komi }
    }; итог { $margin }.
ground-gives-up = Без связи с краем: { dots } ({ $list }).
ground-way = Если не помешают, заземление выигрывает с перевесом { $by } через { moves }: { $line }.
ground-no-way = Без новых захватов путь к победному заземлению не найден.

status-grounded = { $who }, { dots } ({ $list }): группа заземлена.
status-group = { $who }, { dots } ({ $list }): группа { $fate ->
    [safe] в безопасности
    [lost] потеряна
   *[in_danger] в опасности
    }, шанс выжить { $chance }%{ $attacked ->
    [none] {""}
   *[other] {" "}({ $attacked }%, если первым ходит соперник)
    }. Ходов до края: { $ground ->
    [none] пути нет
   *[other] { $ground }
    }; до окружения: { $close ->
    [none] больше 6
   *[other] { $close }
    }.
status-line = { $n ->
    [1] {"."}
   *[other] : { $line }
    }
status-save = При своём ходе её спасает { $move }{ status-line }
    .try = Лучшая защита — { $move }{ status-line }
status-kill = Её губит { $move }{ status-line }
    .try = Лучшая атака — { $move }{ status-line }
status-legend = Жёлтые — в опасности (бледные — в небольшой), фиолетовые — потеряны.
