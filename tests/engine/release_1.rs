//! A program written against the first release's library (f0edd95). It names all that was public there, with its
//! types, and must go on compiling as it stands.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use tochki::{
    Analyser, AnalyserInfo, Analysis, BadRules, BadSize, BadSpelling, BadStart, Base, Board, Candidate,
    Clock, Ending, Engine, EngineError, Explanation, Facts, Feature, Game, IllegalMove, Limits, Move,
    Outcome, Overtime, Player, Point, Position, Rules, Scoring, Settings, Share, Size, Start, Stop,
};

type Fallible = Result<(), Box<dyn Error>>;

fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
fn data<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
fn value<T: Copy + PartialEq + Debug>() {}
fn word<T: Copy + Eq + Debug + Display + FromStr<Err: Error>>() {}
fn key<T: Hash + Eq>() {}
fn error<T: Error + Clone + PartialEq + Send + Sync + 'static>() {}

fn captured() -> Result<Game, Box<dyn Error>> {
    let mut game = Game::new(Size::new(9, 9)?, Rules::default())?;
    game.set_position(&[(Player::P2, "5-5".parse()?)])?;
    for point in ["4-5", "5-6", "6-5", "5-4"] {
        game.play(Player::P1, point.parse()?)?;
    }
    Ok(game)
}

#[test]
fn a_game_is_played_and_read() -> Fallible {
    let _ = [data::<Game>, data::<Board>, data::<Base>, value::<Outcome>, value::<Ending>];
    let _ = [word::<Move>, word::<Player>, word::<Point>, key::<Move>, key::<Player>, key::<Point>];
    let _ = [error::<BadSpelling>, error::<IllegalMove>];
    let (mut game, centre, p1) = (captured()?, Point::new(5, 5).unwrap(), Player::P1);
    let board: &Board = game.board();
    assert_eq!((board.size(), board.rules()), (game.size(), game.rules()));
    assert_eq!([board.dot(centre), board.holder(centre)], [Some(Player::P2), Some(p1)]);
    assert_eq!([board.base_owner(centre), board.house_owner(centre)], [Some(p1), None]);
    assert!(board.is_prisoner(centre) && board.was_prisoner(centre) && !board.is_grounded(centre));
    assert!(!board.is_free(centre) && !board.is_legal(p1, centre));
    assert_eq!([board.legal_points(p1).count(), board.captures(p1), board.territory(p1)], [76, 1, 1]);
    assert_eq!([board.score(p1), board.margin(p1), board.grounding_margin(p1)], [1.0_f32, 1.0, -4.0]);
    let Base { owner, points, prisoners, outline, .. } = board.bases().remove(0);
    assert_eq!((owner, points, prisoners, outline.len()), (p1, vec![centre], vec![centre], 4));

    assert_eq!((game.setup(), game.placed_on(centre)), (&[(Player::P2, centre)][..], Some(0)));
    assert_eq!(game.last_dot(p1), game.moves()[3].1.point());
    assert_eq!((game.to_move(), game.players().count()), (Player::P2, 2));
    assert_eq!(game.play(p1, Move::Pass), Err(IllegalMove::NoPassing));
    assert!(matches!(game.set_komi(0.25), Err(BadRules::Komi(_))));
    game.play(Player::P2, Move::Resign)?;
    let Outcome { winner, margin, ending, .. } = game.outcome();
    assert_eq!((winner, margin, ending), (Some(p1), None::<f32>, Some(Ending::Resignation)));
    assert!(
        game.is_over() && game.ending() == ending && game.check_can_move(p1) == Err(IllegalMove::GameOver)
    );
    assert_eq!(game.undo(), Some((Player::P2, Move::Resign)));
    game.play(p1, Move::Ground)?;
    let others = [Ending::Passes, Ending::FullBoard, Ending::Time, Ending::Forfeit, Ending::Agreement];
    assert!(game.ending() == Some(Ending::Grounding(p1)) && !others.contains(&game.ending().unwrap()));
    Ok(())
}

#[test]
fn sizes_rules_starts_and_clocks_are_made() -> Fallible {
    let _ = [value::<Rules>, value::<Clock>, value::<Overtime>, word::<Size>, word::<Start>, word::<Scoring>];
    let _ = [error::<BadRules>, error::<BadSize>, error::<BadStart>];
    let (size, point) = (Size::default(), Point::new(2, 32).unwrap());
    assert_eq!([size.width(), size.height(), size.area(), size.points().count()], [39, 32, 1248, 1248]);
    assert_eq!([Size::MIN_SIDE, Size::MAX_SIDE, point.x(), point.y(), size.index(point)], [2, 52, 2, 32, 1]);
    assert!(size.contains(point) && Player::ALL.map(Player::index) == [0, 1, 2, 3]);
    let mut rules = Rules::default();
    (rules.players, rules.scoring, rules.komi) = (3_usize, Scoring::Territory, 0_f32);
    [rules.suicide, rules.empty_bases, rules.extra_turn, rules.grounding] = [true; 4];
    assert!(!rules.allows_grounding() && rules.seats().eq([Player::P1, Player::P2, Player::P3]));
    let starts = [Start::Empty, Start::Cross, Start::DoubleCross, Start::FourCrosses];
    assert_eq!(starts.map(|start| start.dots(size, 2).unwrap().len()), [0, 4, 8, 16]);
    assert_eq!(Start::Cross.dots(size, 5), Err(BadStart::Players(5)));

    let time = Duration::from_secs(1);
    let periods = Overtime::Periods { period: time, count: 2 };
    let canadian = Overtime::Canadian { period: time, moves: 2, period_left: time, moves_left: 2 };
    let left = [Overtime::None, Overtime::Increment(time), Overtime::Delay(time), periods, canadian].map(
        |overtime| {
            let mut clock = Clock::new(time, overtime);
            assert!(clock.spend(time) && clock.overtime == overtime && clock.main <= time);
            clock.available().as_secs()
        },
    );
    assert_eq!(left, [0, 1, 2, 2, 1]);
    Ok(())
}

struct Everywhere;

impl Analyser for Everywhere {
    fn name(&self) -> &'static str {
        "everywhere"
    }

    fn about(&self) -> &'static str {
        "likes every point"
    }

    fn features(&self) -> &'static [Feature] {
        const { &[Feature::new("is", "is worth {n} look{s}")] }
    }

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let _: (&Board, Player, bool) = (position.board(), position.player(), position.is_root());
        for point in position.points() {
            match position.last_dot() {
                Some(dot) => facts.report_on_group(point, 0, 1, dot),
                None => facts.report(point, 0, 1),
            }
        }
    }
}

#[test]
fn the_engine_thinks_and_explains() -> Fallible {
    let _ = [shared::<Engine>, data::<Settings>, data::<Limits>, data::<Stop>, error::<EngineError>];
    let _ = [data::<Analysis>, data::<Candidate>, data::<Explanation>, data::<Share>, data::<AnalyserInfo>];
    let (game, player, stop) = (captured()?, Player::P2, Stop::default());
    let mut settings = Settings::default();
    (settings.level, settings.threads, settings.seed) = (Settings::MAX_LEVEL, 1_usize, 7_u64);
    (settings.memory, settings.resign) = (64_usize << 20, false);
    let mut engine = Engine::new(settings);
    engine.settings_mut().seed = 8;
    assert_eq!((engine.settings().seed, engine.settings().level), (8, 5_u8));
    engine.add_analyser(Everywhere, &[0.25])?;
    engine.set_analyser("everywhere", Some(true), Some(2.0))?;
    assert!(matches!(engine.set_analyser("none", None, None), Err(EngineError::NoSuchAnalyser(_))));
    assert!(matches!(engine.load_weights(b"?"), Err(EngineError::BadWeights(_))));
    let own = engine.analysers().into_iter().find(|analyser| analyser.name == "everywhere");
    let AnalyserInfo { about, enabled, weight, .. } = own.unwrap();
    assert_eq!((about.as_str(), enabled, weight), ("likes every point", true, 2.0));

    let point: Point = "6-6".parse()?;
    let mut limits = Limits::default();
    (limits.visits, limits.endless, limits.clock) = (Some(20), false, None::<Clock>);
    (limits.move_time, limits.report_every) = (None::<Duration>, None::<Duration>);
    (limits.allow, limits.avoid) = (vec![Move::Dot(point)], vec![Move::Ground]);
    let analysis = engine.think(&game, player, &limits, &stop, &mut |_: &Analysis| {})?;
    let Analysis { chosen, win_rate, lead, visits, candidates, ownership, .. } = analysis;
    let best: &Candidate = &candidates[0];
    assert_eq!((chosen, best.action, best.line[0]), (Move::Dot(point), chosen, (player, chosen)));
    assert_eq!([win_rate, lead], [best.win_rate, best.lead]);
    assert!(
        best.visits <= visits && best.win_rate_floor <= win_rate && best.prior > 0.0 && ownership.len() == 81
    );
    let explanation: Explanation = engine.explain(&game, player, Some(point), &limits, &stop)?.remove(0);
    let _: (Point, f32, &[(Player, Move)]) = (explanation.point, explanation.score, &explanation.line);
    let own = explanation.shares.into_iter().find(|share| share.analyser == "everywhere");
    let Share { score, reasons, dots, .. } = own.unwrap();
    assert_eq!((score, reasons, dots.is_empty()), (0.5, vec![String::from("is worth 1 look")], false));
    assert_eq!(engine.layer(&game, player, "everywhere")?[game.size().index(point)], 0.5);
    stop.set();
    assert!(stop.is_set());
    Ok(())
}
