// The engine's reasons and analysers in Russian. What is not listed here is shown in English.

import { inRussian } from "./language.js";

/**
 * Each key is the engine's phrase in the singular, with # for its number.
 * In a value, [a|b|c] are the forms that go with 1, 2 and 5.
 * @type {Record<string, string | undefined>}
 */
const REASONS = {
  "stands beside # own dot": "стоит рядом с # [своей точкой|своими точками|своими точками]",
  "stands beside # enemy dot": "стоит рядом с # [чужой точкой|чужими точками|чужими точками]",
  "links diagonally to # own dot": "связан по диагонали с # [своей точкой|своими точками|своими точками]",
  "stands diagonally to # enemy dot": "стоит по диагонали от # [чужой точки|чужих точек|чужих точек]",
  "guards # diagonal link against a cut": "защищает от разрезания # [связь|связи|связей] по диагонали",
  "fills # diagonal link that nothing threatens": "без нужды укрепляет # [связь|связи|связей] по диагонали",
  "cuts # enemy link": "разрезает # [связь|связи|связей] соперника",
  "pushes into # enemy link without support": "без поддержки вклинивается в # [связь|связи|связей] соперника",
  "captures # dot": "захватывает # [точку|точки|точек]",
  "can wait: # dot cannot get away": "может подождать: # [точке|точкам|точкам] не уйти",
  "saves # dot from capture": "спасает # [точку|точки|точек] от захвата",
  "tries to save # dot from capture": "пытается спасти # [точку|точки|точек] от захвата",
  "runs with # dot that cannot get away": "уводит # [точку, которой|точки, которым|точек, которым] не уйти",
  "threatens to capture # dot": "грозит захватить # [точку|точки|точек]",
  "leaves # dot two moves from capture": "оставляет # [точку|точки|точек] в двух ходах от захвата",
  "leaves # dot three moves from capture": "оставляет # [точку|точки|точек] в трёх ходах от захвата",
  "works on a wide ring round # dot": "строит широкое кольцо вокруг # [точки|точек|точек]",
  "forestalls a threat to # dot": "предупреждает угрозу # [точке|точкам|точкам]",
  "breaks a ring three moves from closing on # dot": "рвёт кольцо вокруг # [точки|точек|точек] за три хода до замыкания",
  "breaks a ring four moves from closing on # dot": "рвёт кольцо вокруг # [точки|точек|точек] за четыре хода до замыкания",
  "breaks a wide ring round # dot": "рвёт широкое кольцо вокруг # [точки|точек|точек]",
  "grounds # dot": "заземляет # [точку|точки|точек]",
  "brings # dot nearer to the edge": "приближает к краю # [точку|точки|точек]",
  "keeps # enemy dot from grounding": "не даёт заземлить # [точку|точки|точек] соперника",
  "stands in the way of # enemy dot to the edge": "преграждает # [точке|точкам|точкам] соперника путь к краю",
  "is captured at once": "сразу попадает в плен",
  "fills an own house": "заполняет свой домик",
  "can be captured with one move": "может быть захвачен одним ходом",
  "touches nothing that can still be captured": "не касается ничего, что ещё можно захватить",
  "is far from the play": "далёк от борьбы",
  "catches # dot in a ladder": "ловит # [точку|точки|точек] лесенкой",
  "saves # dot from a ladder": "спасает # [точку|точки|точек] от лесенки",
  "tries to save # dot from a ladder": "пытается спасти # [точку|точки|точек] от лесенки",
  "makes two threats at once, to win at least # dot": "создаёт две угрозы сразу и выигрывает не меньше # [точки|точек|точек]",
  "averts a double threat to # dot": "отводит двойную угрозу от # [точки|точек|точек]",
  "saves # dot by capturing their attackers": "спасает # [точку|точки|точек], захватывая нападающих",
  "tries to save # dot by capturing their attackers": "пытается спасти # [точку|точки|точек], захватывая нападающих",
  "runs along the edge with # dot": "уводит # [точку|точки|точек] вдоль края",
  "heads off # dot at the edge": "перехватывает # [точку|точки|точек] у края",
  "lies on the edge": "стоит на краю",
  "lies next to the edge": "стоит у самого края",
  "joins two own chains": "соединяет две свои цепи",
  "comes between two enemy chains": "встаёт между двумя цепями соперника",
  "joins # dot to another group": "соединяет # [точку|точки|точек] с другой группой",
  "keeps # enemy dot from another group": "отрезает # [точку|точки|точек] соперника от другой группы",
  "closes a house of # point": "замыкает домик из # [пункта|пунктов|пунктов]",
  "spoils an enemy house of # point": "портит чужой домик из # [пункта|пунктов|пунктов]",
  "extends from own dots into open ground": "выходит от своих точек на простор",
  "approaches enemy dots from open ground": "подходит к точкам соперника со свободной стороны",
  "claims # point of open ground": "претендует на # [свободный пункт|свободных пункта|свободных пунктов]",
  "takes the middle of the open ground": "занимает середину свободного пространства",
  "answers the last move at close quarters": "отвечает на последний ход вплотную",
  "answers near the last move": "отвечает рядом с последним ходом",
  "starts a run of threats that ends in a capture": "начинает серию угроз, которая кончается окружением",
  "prepares a run of threats that ends in a capture": "готовит серию угроз, которая кончается окружением",
  "makes a shape that tends to be good": "создаёт форму, которая обычно хороша",
  "makes a shape that tends to be bad": "создаёт форму, которая обычно плоха",
  "looks promising to the trained eye": "на опытный взгляд выглядит многообещающе",
  "looks poor to the trained eye": "на опытный взгляд выглядит слабо",
  "holds up in the look-ahead, with #% to win": "выдерживает расчёт: #% на победу",
  "falls short in the look-ahead, with #% to win": "не выдерживает расчёта: #% на победу",
  "was not worth a look ahead": "не заслужил расчёта",
};

/** @type {Record<string, [string, string] | undefined>} */
const ANALYSERS = {
  straight: ["Соседи", "точки по сторонам"],
  diagonal: ["Диагонали", "точки по углам"],
  guard: ["Защита связей", "укрепляет свои связи по диагонали"],
  cut: ["Разрезание", "рвёт связи соперника"],
  capture: ["Захват", "захватывает точки"],
  escape: ["Спасение", "уводит точки от захвата"],
  build: ["Окружение", "строит кольцо вокруг чужих точек"],
  block: ["Прорыв", "мешает чужому кольцу"],
  grounding: ["Заземление", "соединяет свои точки с краем и не пускает к нему чужие"],
  waste: ["Пустые ходы", "ходы, которые ничего не дают или теряют точку"],
  ladder: ["Лесенка", "ловит и спасает точки серией угроз"],
  fork: ["Вилка", "две угрозы сразу"],
  counter: ["Контратака", "спасает точки, захватывая нападающих"],
  race: ["Гонка", "борьба вдоль края"],
  link: ["Соединение", "соединяет свои группы и разделяет чужие"],
  house: ["Домики", "строит свои домики и портит чужие"],
  influence: ["Влияние", "борьба за свободное пространство"],
  reply: ["Ответ", "отвечает рядом с последним ходом"],
  shape: ["Форма", "хорошие и плохие формы"],
  vision: ["Зрение", "оценка обученной сети"],
  forecast: ["Расчёт", "проверка ходов наперёд"],
};

const PLURALS = new Intl.PluralRules("ru");

/** @param {string} phrase */
export function sayReason(phrase) {
  const count = phrase.match(/\d+/)?.[0] ?? "";
  const key = phrase.replace(/\d+/, "#").replace(/(# (?:\w+ )?(?:dot|link|point))s/, "$1");
  const form = ["one", "few"].indexOf(PLURALS.select(Number(count)));
  const russian = inRussian() ? REASONS[key] : undefined;
  return russian?.replace("#", count).replace(/\[(.*?)\]/, (_, forms) => forms.split("|").at(form)) ?? phrase;
}

/** @param {{ name: string, about: string }} analyser */
export function sayAnalyser({ name, about }) {
  const words = (inRussian() && ANALYSERS[name]) || [name[0].toUpperCase() + name.slice(1), about];
  return { name: words[0], about: words[1] };
}
