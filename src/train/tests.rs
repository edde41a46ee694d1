use super::activity::Activity;
use super::backprop::{Tape, transposed};
use super::games::{TrainingGame, read_games};
use super::loss::{add, measure};
use super::optimiser::untrained;
use super::sample::Sample;
use super::*;
use crate::ai::vision::head::Valuation;
use crate::ai::vision::{CHANNELS, Channels, Eye, Inputs, Isa, Model, Net, UNIT, clip};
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

fn play(plan: &SelfPlay, folder: &Path) -> Result<Vec<TrainingGame>, TrainError> {
    plan.run(Knowledge::new(&Arbiter::built_in(), None), folder, &|_, _| {})
}

fn lessons(games: u64) -> Vec<TrainingGame> {
    play(&plan(games, "1/1"), tempfile::tempdir().unwrap().path()).unwrap()
}

fn sample(lessons: &[TrainingGame], number: usize) -> Sample {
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
    parts.extend(read_games(&path).unwrap());
    parts.sort_by_key(|lesson| lesson.number);
    assert_eq!(parts, whole);
    let other = SelfPlay { visits: 7, ..plan(6, "1/2") };
    assert!(play(&other, folder.path()).unwrap_err().to_string().contains("other settings"));
}

/// The slow twin of the convolutions: the last layer's activations, in floating point.
fn exact_activations(model: &Model, scene: &Inputs) -> Vec<Channels> {
    let mut inputs: Vec<Vec<f32>> = scene
        .planes
        .iter()
        .map(|planes| planes.map(|level| f32::from(level) / UNIT)[..64].to_vec())
        .collect();
    let mut stream = vec![[0.0; CHANNELS]; inputs.len()];
    for layer in 0..model.layers() {
        let place = model.convolution(layer);
        let weights: &[Channels] = model.parameters[place.weights].as_chunks().0;
        let convolve = |(&cell, stream): (&usize, &mut Channels)| {
            let mut sums: Channels = model.parameters[place.biases.clone()].try_into().unwrap();
            for (tap, weights) in weights.chunks(weights.len() / 9).enumerate() {
                let neighbour = cell + tap / 3 * scene.stride + tap % 3 - scene.stride - 1;
                if let Ok(neighbour) = scene.cells.binary_search(&neighbour) {
                    inputs[neighbour]
                        .iter()
                        .zip(weights)
                        .for_each(|(&input, row)| add(&mut sums, input, row));
                }
            }
            if layer % 2 == 0 {
                add(&mut sums, 1.0, stream);
                *stream = sums;
            }
            sums.map(clip).to_vec()
        };
        inputs = scene.cells.iter().zip(&mut stream).map(convolve).collect();
    }
    inputs.into_iter().map(|channels| channels.try_into().unwrap()).collect()
}

#[test]
fn the_gradient_is_the_slope_of_the_exact_loss_and_the_same_on_every_instruction_set() {
    /// What the rounding of errors comes to in a sum that nearly cancels.
    const ROUNDING: f32 = 2e-4;
    let (sample, model) = (sample(&lessons(2), 4), untrained(2, 1));
    let gradient_by = |isa| {
        let (net, mut tape, mut gradient) =
            (Net::new(&model, isa), Tape::default(), vec![0.0; model.parameters.len()]);
        tape.forward(&net, &sample, &mut gradient[model.head()]);
        tape.backward(&net, &model, &transposed(&model), &sample.inputs, &mut gradient);
        gradient
    };
    let gradient = gradient_by(Isa::best());
    assert!(Isa::available().into_iter().all(|isa| gradient_by(isa) == gradient));
    let layers =
        (0..model.layers()).map(|layer| model.convolution(layer)).flat_map(|c| [c.weights, c.biases]);
    for part in layers.chain([model.head()]) {
        let norm = gradient[part.clone()].iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let loss_at = |step: f32| {
            let mut moved = model.clone();
            add(&mut moved.parameters[part.clone()], step / norm, &gradient[part.clone()]);
            let (last, head) = (exact_activations(&moved, &sample.inputs), &moved.parameters[moved.head()]);
            measure(head, &sample, &last, &mut Vec::new(), &mut vec![0.0; head.len()]).total
        };
        let slope = (loss_at(0.02) - loss_at(-0.02)) / 0.04;
        assert!((slope - norm).abs() < 0.1 * norm + ROUNDING, "{part:?}: {slope} against {norm}");
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits_and_stays_near_the_float_net() {
    let (lessons, model) = (lessons(3), Model::built_in());
    for number in [0, 7, 19] {
        let mut sample = sample(&lessons, number);
        let exact = Valuation::new(
            &model.parameters[model.head()],
            &exact_activations(&model, &sample.inputs),
            &sample.inputs,
        )
        .verdict;
        let mut eye = Eye::default();
        std::mem::swap(&mut eye.scene, &mut sample.inputs);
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

/// For each layer but the last, the channels that fire at one point in 200 or more.
fn live_channels(model: &Model, lessons: &[TrainingGame]) -> Vec<usize> {
    let (net, mut tape, mut activity) = (Net::new(model, Isa::best()), Tape::default(), Activity::default());
    for number in 0..Pool::new(lessons).positions() {
        let sample = sample(lessons, number);
        tape.forward(&net, &sample, &mut vec![0.0; net.head.len()]);
        tape.note_activity(&sample.inputs, &mut activity);
    }
    let live = |layer| activity.firing_shares(layer).iter().filter(|&&share| share >= 0.005).count();
    (1..model.layers()).map(live).collect()
}

#[test]
fn the_built_in_net_uses_all_its_layers() {
    let live = live_channels(&Model::built_in(), &lessons(6));
    assert!(live.iter().all(|&live| live >= CHANNELS * 3 / 4), "{live:?}");
}

#[test]
fn fitting_wakes_a_block_that_has_stopped_firing() {
    let (lessons, mut weights) = (lessons(2), Weights::load(Some(1), &[]).unwrap());
    let inner = weights.model.convolution(1);
    weights.model.parameters[inner.weights].iter_mut().for_each(|weight| *weight *= 0.1);
    weights.model.parameters[inner.biases].fill(-0.3);
    assert_eq!(live_channels(&weights.model, &lessons)[1], 0);
    let mut trainer = Trainer::new(weights, 2, 0);
    (0..30).for_each(|_| trainer.step(&Pool::new(&lessons), 0.02));
    assert!(live_channels(&trainer.weights.model, &lessons)[1] > CHANNELS / 2);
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
