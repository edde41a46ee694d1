use super::backprop::{Tape, transposed};
use super::games::{Lesson, read_lessons};
use super::optimiser::untrained;
use super::sample::Sample;
use super::*;
use crate::ai::vision::{Eye, Isa, Model, Net};
use crate::ai::{Arbiter, Knowledge};

fn plan(games: u64, shard: &str) -> SelfPlay {
    SelfPlay {
        games,
        visits: 6,
        sizes: vec!["9x8".parse().unwrap()],
        seed: 3,
        shard: shard.parse().unwrap(),
        threads: 1,
    }
}

fn play(plan: &SelfPlay, folder: &Path) -> Result<Vec<Lesson>, TrainError> {
    plan.run(Knowledge { arbiter: &Arbiter::built_in(), net: None }, folder, &|_, _| {})
}

fn lessons(games: u64) -> Vec<Lesson> {
    play(&plan(games, "1/1"), tempfile::tempdir().unwrap().path()).unwrap()
}

fn sample(lessons: &[Lesson], number: usize) -> Sample {
    let (pool, mut sample) = (Pool::new(lessons), Sample::default());
    sample.load(&pool, pool.training[number], 5, &Arbiter::built_in());
    sample
}

#[test]
fn shards_and_a_torn_file_add_up_to_the_same_games() {
    let (whole, folder) = (lessons(6), tempfile::tempdir().unwrap());
    let mut parts = play(&plan(6, "2/2"), folder.path()).unwrap();
    play(&plan(4, "1/2"), folder.path()).unwrap();
    let path = sources::files_in(folder.path()).unwrap().remove(0);
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 20]).unwrap();
    play(&plan(6, "1/2"), folder.path()).unwrap();
    parts.extend(read_lessons(&path).unwrap());
    parts.sort_by_key(|lesson| lesson.number);
    assert_eq!(parts, whole);
    let other = SelfPlay { visits: 7, ..plan(6, "1/2") };
    assert!(play(&other, folder.path()).unwrap_err().to_string().contains("other settings"));
}

#[test]
fn the_gradient_is_the_slope_of_the_loss_on_every_instruction_set() {
    /// What the last bits of a loss come to, over so short a step.
    const ROUNDING: f32 = 2e-4;
    let sample = sample(&lessons(2), 4);
    let model = untrained(2, 1);
    for isa in Isa::available() {
        let study = |model: &Model| {
            let (mut tape, mut gradient) = (Tape::default(), vec![0.0; model.parameters.len()]);
            let valuation = tape.forward(isa, model, &sample);
            let loss = tape.measure(model, &sample, &valuation, &mut gradient).total;
            tape.backward(isa, model, &transposed(model), &sample, &mut gradient);
            (loss, gradient)
        };
        let gradient = study(&model).1;
        let layers =
            (0..model.layers()).map(|layer| model.convolution(layer)).flat_map(|c| [c.weights, c.biases]);
        for part in layers.chain([model.head()]) {
            let norm = gradient[part.clone()].iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let loss_at = |step: f32| {
                let mut moved = model.clone();
                backprop::add(&mut moved.parameters[part.clone()], step / norm, &gradient[part.clone()]);
                study(&moved).0
            };
            let slope = (loss_at(0.004) - loss_at(-0.004)) / 0.008;
            assert!(
                (slope - norm).abs() < 0.1 * norm + ROUNDING,
                "{isa:?}, {part:?}: {slope} against {norm}"
            );
        }
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits_and_stays_near_the_float_net() {
    let (lessons, model) = (lessons(3), Model::built_in());
    for number in [0, 7, 19] {
        let mut sample = sample(&lessons, number);
        let exact = Tape::default().forward(Isa::best(), &model, &sample).verdict;
        let mut eye = Eye::default();
        std::mem::swap(&mut eye.scene, &mut sample.scene);
        let mut see = |isa| {
            let net = Net::new(&model, isa);
            (eye.evaluate(&net), eye.ownership(&net).collect::<Vec<_>>())
        };
        let seen: Vec<_> = Isa::available().into_iter().map(&mut see).collect();
        assert!(seen.iter().all(|other| *other == seen[0]));
        let verdict = seen[0].0;
        assert!(
            (verdict.win - exact.win).abs() < 0.08 && (verdict.lead - exact.lead).abs() < 0.6,
            "{verdict:?} {exact:?}"
        );
    }
}

#[test]
fn fitting_lowers_the_loss() {
    let lessons = lessons(2);
    let mut pool = Pool::new(&lessons);
    pool.held_out = pool.training.clone();
    let mut trainer = Trainer::new(Weights::load(Some(1), &[]).unwrap(), 2, 0);
    let before = trainer.held_out_losses(&pool);
    (0..8).for_each(|_| trainer.step(&pool, 0.02));
    let after = trainer.held_out_losses(&pool);
    assert!(after.total < before.total && after.arbiter < before.arbiter, "{before} became {after}");
}

#[test]
fn results_and_verdicts_are_stored_for_the_first_player() {
    let decisive: Vec<_> = lessons(12).into_iter().filter(|lesson| lesson.win != Some(0.0)).collect();
    assert!([1.0, -1.0].iter().all(|&win| decisive.iter().any(|lesson| lesson.win == Some(win))));
    let mut agreement = [0.0; 2];
    for lesson in &decisive {
        let win = lesson.win.unwrap();
        assert_eq!(lesson.replay().unwrap().board().margin(crate::Player::P1).signum(), win);
        for ply in lesson.plies.iter().rev().take(4) {
            agreement[ply.mover().index()] += win * ply.verdict.map_or(0.0, |verdict| verdict.0);
        }
    }
    assert!(agreement.iter().all(|&sum| sum > 0.0), "{agreement:?}");
}
