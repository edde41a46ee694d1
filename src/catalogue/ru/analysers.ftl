# Not checked by a native speaker.

analyser-straight = Соседи
    .about = точки по сторонам
fact-straight-joins = стоит рядом с { $n ->
    [one] { $n } своей точкой
    [few] { $n } своими точками
   *[many] { $n } своими точками
    }
fact-straight-presses = стоит рядом с { $n ->
    [one] { $n } чужой точкой
    [few] { $n } чужими точками
   *[many] { $n } чужими точками
    }

analyser-diagonal = Диагонали
    .about = точки по углам
fact-diagonal-links = связан по диагонали с { $n ->
    [one] { $n } своей точкой
    [few] { $n } своими точками
   *[many] { $n } своими точками
    }
fact-diagonal-leans = стоит по диагонали от { $n ->
    [one] { $n } чужой точки
    [few] { $n } чужих точек
   *[many] { $n } чужих точек
    }

analyser-guard = Защита связей
    .about = укрепляет свои связи по диагонали
fact-guard-guards = защищает от разрезания { links } по диагонали
fact-guard-fills = без нужды укрепляет { links } по диагонали

analyser-cut = Разрезание
    .about = рвёт связи соперника
fact-cut-cuts = разрезает { links } соперника
fact-cut-peeps = без поддержки вклинивается в { links } соперника

analyser-capture = Захват
    .about = захватывает точки
fact-capture-takes = захватывает { dots.acc }
fact-capture-can-wait = может подождать: { dots.dat } не уйти

analyser-escape = Спасение
    .about = уводит точки от захвата
fact-escape-saves = спасает { dots.acc } от захвата
    .vain = пытается спасти { dots.acc } от захвата
fact-escape-hopeless = уводит { $n ->
    [one] { $n } точку, которой
    [few] { $n } точки, которым
   *[many] { $n } точек, которым
    } не уйти

analyser-build = Окружение
    .about = строит кольцо вокруг чужих точек
fact-build-threatens = грозит захватить { dots.acc }
fact-build-tightens = оставляет { dots.acc } в двух ходах от захвата
fact-build-surrounds = оставляет { dots.acc } в трёх ходах от захвата
fact-build-encircles = строит широкое кольцо вокруг { dots.gen }

analyser-block = Прорыв
    .about = мешает чужому кольцу
fact-block-forestalls = предупреждает угрозу { dots.dat }
fact-block-loosens = рвёт кольцо вокруг { dots.gen } за три хода до замыкания
fact-block-opens = рвёт кольцо вокруг { dots.gen } за четыре хода до замыкания
fact-block-breaks-out = рвёт широкое кольцо вокруг { dots.gen }

analyser-grounding = Заземление
    .about = соединяет свои точки с краем и не пускает к нему чужие
fact-grounding-grounds = заземляет { dots.acc }
fact-grounding-nears = приближает к краю { dots.acc }
fact-grounding-denies = не даёт заземлить { dots.acc } соперника
fact-grounding-hinders = преграждает { dots.dat } соперника путь к краю

analyser-waste = Пустые ходы
    .about = ходы, которые ничего не дают или теряют точку
fact-waste-suicide = сразу попадает в плен
fact-waste-own-house = заполняет свой домик
fact-waste-exposed = может быть захвачен одним ходом
fact-waste-idle = не касается ничего, что ещё можно захватить
fact-waste-remote = далёк от борьбы

analyser-ladder = Лесенка
    .about = ловит и спасает точки серией угроз
fact-ladder-catches = ловит { dots.acc } лесенкой
    .vain = пытается поймать { dots.acc } лесенкой
fact-ladder-saves = спасает { dots.acc } от лесенки
    .vain = пытается спасти { dots.acc } от лесенки

analyser-fork = Вилка
    .about = две угрозы сразу
fact-fork-forks = создаёт две угрозы сразу и выигрывает не меньше { dots.gen }
    .vain = создаёт две угрозы сразу, но от них есть защита
fact-fork-averts = отводит двойную угрозу от { dots.gen }

analyser-counter = Контратака
    .about = спасает точки, захватывая нападающих
fact-counter-frees = спасает { dots.acc }, захватывая нападающих
    .vain = пытается спасти { dots.acc }, захватывая нападающих

analyser-race = Гонка
    .about = борьба вдоль края
fact-race-runs = уводит { dots.acc } вдоль края
fact-race-heads-off = перехватывает { dots.acc } у края
fact-race-first-line = стоит на краю
fact-race-second-line = стоит у самого края

analyser-link = Соединение
    .about = соединяет свои группы и разделяет чужие
fact-link-joins-chains = соединяет две свои цепи
fact-link-parts-chains = встаёт между двумя цепями соперника
fact-link-joins-groups = соединяет { dots.acc } с другой группой
fact-link-parts-groups = отрезает { dots.acc } соперника от другой группы

analyser-house = Домики
    .about = строит свои домики и портит чужие
fact-house-makes = замыкает домик из { points.gen }
fact-house-spoils = портит чужой домик из { points.gen }

analyser-influence = Влияние
    .about = борьба за свободное пространство
fact-influence-extends = выходит от своих точек на простор
fact-influence-approaches = подходит к точкам соперника со свободной стороны
fact-influence-claims = претендует на { $n ->
    [one] { $n } свободный пункт
    [few] { $n } свободных пункта
   *[many] { $n } свободных пунктов
    }
fact-influence-centre = занимает середину свободного пространства

analyser-reply = Ответ
    .about = отвечает рядом с последним ходом
fact-reply-touches = отвечает на последний ход вплотную
fact-reply-nearby = отвечает рядом с последним ходом

analyser-mirror = Зеркало
    .about = игра против соперника, который повторяет ходы зеркально
fact-mirror-breaks = ломает симметрию в её центре
fact-mirror-approaches = идёт к центру симметрии

analyser-shape = Форма
    .about = хорошие и плохие формы
fact-shape = создаёт форму, которая обычно { $sign ->
    [bad] плоха
   *[good] хороша
    }

analyser-vision = Зрение
    .about = первое впечатление движка, выработанное в его собственных партиях
fact-vision = на опытный взгляд выглядит { $sign ->
    [bad] слабо
   *[good] многообещающе
    }

analyser-forecast = Расчёт
    .about = проверка ходов наперёд
fact-forecast-holds = выдерживает расчёт: { $chance }% на победу
fact-forecast-level = по расчёту не лучше и не хуже других: { $chance }% на победу
fact-forecast-short = не выдерживает расчёта: { $chance }% на победу
fact-forecast-combination = начинает серию угроз, которая кончается окружением
fact-forecast-trap = готовит серию угроз, которая кончается окружением
