use std::path::Path;
use std::sync::LazyLock;

use super::float_twin::FloatNet;
use super::*;
use crate::ai::vision::head::Output;
use crate::ai::vision::layout::Tensor;
use crate::ai::vision::{GLOBAL_NAMES, Workspace};
use crate::ai::{Arbiter, Verdict};
use crate::train::backprop::Backprop;
use crate::train::games::{TrainingGame, read_games};
use crate::train::loss::measure;
use crate::train::optimiser::untrained;
use crate::train::sample::Sample;

const EVERY_BLOCK: &str = "32:3:res2,zone,nest3,chain:1";
const SMALL: &str = "16:1:res,chain:1";

/// Stored ones, which stay the same however the engine comes to play. The last is put on a taller field.
static GAMES: LazyLock<Vec<TrainingGame>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1/school/games/00001");
    let mut games = read_games(&folder.join("games-1-1of1.jsonl")).unwrap();
    games.last_mut().unwrap().size = (9, 10);
    games
});

/// Every position is both learned from and held out.
fn pool() -> Pool<'static> {
    let mut pool = Pool::new(&GAMES);
    pool.training.append(&mut pool.held_out);
    pool.held_out = pool.training.clone();
    pool
}

fn samples() -> impl Iterator<Item = Sample> {
    let pool = pool();
    (0..pool.positions()).map(move |number| {
        let mut sample = Sample::default();
        sample.load(&pool, pool.training[number], number as u8 % 8, &Arbiter::built_in(), None);
        sample
    })
}

/// Positions with chains and stakes, and with a target for every loss.
fn busy_samples() -> impl Iterator<Item = Sample> {
    let busy = samples().filter(|sample| sample.inputs.chain_count >= 3 && sample.inputs.stakes.len() >= 6);
    busy.step_by(5).zip([true, false]).map(|(mut sample, can_draw)| {
        let verdict = Verdict { win: -0.5, lead: -2.0, draw: 0.2, haste: -0.4 };
        (sample.inputs.can_draw, sample.verdict, sample.closing) = (can_draw, Some(verdict), Some(0.1));
        sample
    })
}

/// A net in which every tensor has a say.
fn scattered(shape: &str) -> Model {
    let (mut model, mut random) = (untrained(shape.parse().unwrap(), 1), fastrand::Rng::with_seed(2));
    model.parameters.iter_mut().for_each(|parameter| *parameter += 0.16 * (random.f32() - 0.5));
    model.parameters[model.layout.head.lead_to_win] = 0.7;
    model
}

fn trainer(model: Model) -> Trainer {
    Trainer::new(Weights { arbiter: Arbiter::clone(&Arbiter::built_in()), model }, 2, 0)
}

fn new_trainer(shape: &str) -> Trainer {
    trainer(untrained(shape.parse().unwrap(), 0))
}

fn tensor<'a>(model: &'a mut Model, name: &str) -> &'a mut [f32] {
    let tensor = model.layout.tensors.iter().find(|tensor| tensor.name == name).unwrap();
    &mut model.parameters[tensor.place.clone()]
}

/// For each step, the channels that are dead in the games.
fn dead_channels(model: &Model) -> Vec<usize> {
    let (net, mut workspace, mut activity) =
        (Net::new(model, Isa::best()), Workspace::default(), Activity::new(&model.layout));
    for sample in samples().filter(|sample| !sample.inputs.points.is_empty()) {
        workspace.trace(&net, &sample.inputs);
        activity.note(&workspace);
    }
    activity.dead_channels()
}

#[test]
fn every_instruction_set_gives_the_same_bits_and_stays_near_the_float_net() {
    // One workspace for all, so that whatever a net or a position leaves in it would show.
    let mut workspace = Workspace::default();
    for model in [scattered(EVERY_BLOCK), Model::built_in(), scattered("48:1:chain,res4,zone:3")] {
        assert_eq!(busy_samples().count(), 2);
        for Sample { inputs, .. } in busy_samples() {
            let evaluate = |isa| {
                let net = Net::new(&model, isa);
                let prediction = workspace.evaluate(&net, &inputs);
                let policy = inputs.points.iter().map(|&point| workspace.policy_logit(&inputs, point));
                (prediction, Vec::from_iter(policy.zip(workspace.owners(&net))))
            };
            let found: Vec<_> = Isa::available().into_iter().map(evaluate).collect();
            assert!(found.iter().all(|other| *other == found[0]));

            let ((prediction, points), exact) = (&found[0], FloatNet::new(&model).outputs(&inputs));
            let mut pairs = vec![
                (prediction.verdict.win, exact.chances[0] - exact.chances[2], 0.1),
                (prediction.verdict.draw, exact.chances[1], 0.1),
                (prediction.verdict.haste, exact.haste, 0.1),
                (prediction.verdict.lead, exact.lead, 0.6),
                (prediction.spread, exact.spread, 0.3),
                (prediction.ground_logit, exact.ground, 0.5),
            ];
            for (place, &(policy, owner)) in points.iter().enumerate() {
                pairs.extend([(policy, exact.policy[place], 0.4), (owner, exact.owners[place], 0.2)]);
            }
            for (number, (found, exact, tolerance)) in pairs.into_iter().enumerate() {
                assert!(
                    (f64::from(found) - exact).abs() < tolerance,
                    "{}, {number}: {found} for {exact}",
                    model.shape
                );
            }
        }
    }
}

#[test]
fn each_tensor_has_the_gradient_of_the_float_loss_on_every_instruction_set() {
    let (model, mut random) = (scattered(EVERY_BLOCK), fastrand::Rng::with_seed(0));
    let (samples, twin): (Vec<_>, _) = (busy_samples().collect(), FloatNet::new(&model));
    let differentiate = |isa| {
        let (net, mut workspace, mut backprop) =
            (Net::new(&model, isa), Workspace::default(), Backprop::default());
        let (mut loss, mut gradient) = (0.0, vec![0.0; model.parameters.len()]);
        for sample in &samples {
            workspace.trace(&net, &sample.inputs);
            let errors = backprop.errors.resized(workspace.features().len());
            loss += measure(&model, sample, workspace.features(), errors, &mut gradient).0.total;
            backprop.run(&net, &Transposed::new(&model), &sample.inputs, &workspace, &mut gradient);
        }
        (loss, gradient)
    };
    let (loss, gradient) = differentiate(Isa::best());
    assert!(Isa::available().into_iter().all(|isa| differentiate(isa) == (loss, gradient.clone())));
    let (net, mut workspace, mut levels) = (Net::new(&model, Isa::best()), Workspace::default(), Vec::new());
    for Sample { inputs, .. } in &samples {
        workspace.trace(&net, inputs);
        for (number, step) in (1..).zip(&model.layout.steps) {
            levels.extend(&workspace.activations(number)[..inputs.points.len() * step.outputs]);
        }
    }
    let float_loss = |twin: &FloatNet| {
        twin.levels.replace(levels.clone().into());
        samples.iter().map(|sample| twin.loss(sample)).sum::<f64>()
    };
    let exact = float_loss(&twin);
    assert!((f64::from(loss) / exact - 1.0).abs() < 0.02, "{loss} for {exact}");

    for Tensor { name, place, .. } in &model.layout.tensors {
        let gradient: Vec<f64> = gradient[place.clone()].iter().map(|&slope| slope.into()).collect();
        let norm = gradient.iter().map(|slope| slope * slope).sum::<f64>().sqrt();
        // Along the gradient its length is checked. Random signs also catch a part that it lacks.
        let along = gradient.iter().map(|slope| slope / norm).collect();
        let across = gradient.iter().map(|_| if random.bool() { 1.0 } else { -1.0 }).collect();
        for (direction, tolerance) in [(along, 0.1), (across, 0.4)] as [(Vec<f64>, _); 2] {
            let mut moved = twin.clone();
            moved
                .tensors
                .get_mut(name)
                .unwrap()
                .iter_mut()
                .zip(&direction)
                .for_each(|(value, way)| *value += 1e-7 * way);
            let slope = (float_loss(&moved) - exact) / 1e-7;
            let claimed: f64 = gradient.iter().zip(&direction).map(|(slope, way)| slope * way).sum();
            assert!((slope - claimed).abs() < tolerance * norm, "{name}: {claimed} for {slope}, of {norm}");
        }
    }
}

#[test]
fn fitting_lowers_every_loss_and_leaves_the_rows_of_unseen_rules_at_zero() {
    let (pool, mut trainer) = (pool(), new_trainer(EVERY_BLOCK));
    let before = trainer.held_out_losses(&pool);
    (0..12).for_each(|_| trainer.step(&pool, 0.02));
    let after = trainer.held_out_losses(&pool);
    let parts = |losses: Losses| {
        [losses.total, losses.policy, losses.value, losses.lead, losses.haste, losses.owner, losses.arbiter]
    };
    assert!(
        parts(after).iter().zip(parts(before)).all(|(&after, before)| after < before),
        "{before:?} became {after:?}"
    );
    for name in ["stem.globals", "value.globals"] {
        let matrix = tensor(&mut trainer.weights.model, name);
        let is_zero = |global| {
            let row = GLOBAL_NAMES.iter().position(|&name| name == global).unwrap();
            matrix
                .chunks(matrix.len() / GLOBAL_NAMES.len())
                .nth(row)
                .unwrap()
                .iter()
                .all(|&weight| weight == 0.0)
        };
        assert_eq!(["zone-size", "extra-turn", "territory"].map(is_zero), [false, true, true]);
    }
}

#[test]
fn the_built_in_net_uses_all_its_steps() {
    let model = Model::built_in();
    let dead = dead_channels(&model);
    assert!(dead.iter().zip(&model.layout.steps).all(|(&dead, step)| dead <= step.outputs / 2), "{dead:?}");
}

#[test]
fn fitting_counts_and_revives_channels_that_are_silent_or_saturated() {
    let (pool, mut model) = (pool(), untrained(SMALL.parse().unwrap(), 0));
    tensor(&mut model, "blocks.0.0.weight").iter_mut().for_each(|weight| *weight *= 0.05);
    tensor(&mut model, "blocks.0.0.bias").copy_from_slice([[-0.3, 6.7]; 8].as_flattened());
    let (dead, mut trainer) = (dead_channels(&model), trainer(model));
    assert_eq!(dead[1], 16);
    trainer.step(&pool, 0.02);
    assert!(trainer.dead_channels() >= 16);
    (0..40).for_each(|_| trainer.step(&pool, 0.02));
    let dead = dead_channels(&trainer.weights.model);
    assert!(trainer.dead_channels() <= 6 && dead[1] <= 2, "{}, {dead:?}", trainer.dead_channels());
}

#[test]
fn a_restored_trainer_takes_the_same_steps_and_a_bad_state_changes_nothing() {
    let (pool, mut first, mut second) = (pool(), new_trainer(SMALL), trainer(scattered(SMALL)));
    (0..6).for_each(|_| first.step(&pool, 0.02));
    second.restore(&first.state()).unwrap();
    let state = second.state();
    for (bytes, fault) in [
        (&state[..state.len() - 1], "damaged"),
        (&new_trainer("16:1:res2,chain:1").state(), "differs in its shape"),
        (&first.weights.model.to_bytes(), "not a trainer's state"),
    ] {
        let error = second.restore(bytes).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
    for trainer in [&mut first, &mut second] {
        (0..2).for_each(|_| trainer.step(&pool, 0.02));
    }
    assert!(first.state() == second.state() && first.state() != state);
    assert!(first.weights.model.parameters == second.weights.model.parameters);
    assert!(first.weights.arbiter.weights == second.weights.arbiter.weights);
}

#[test]
fn a_pupil_learns_what_its_teacher_says_and_not_what_the_games_do() {
    let (pool, mut teacher, mut pupil) =
        (pool(), Model::zeroed(SMALL.parse().unwrap()), new_trainer("16:1::1"));
    tensor(&mut teacher, "outputs.bias")[Output::Win as usize] = 2.0;
    tensor(&mut teacher, "outputs.bias")[Output::Draw as usize] = -4.0;
    assert!(pupil.set_teacher(Model { arbiter: Some("weights".into()), ..teacher.clone() }).is_err());
    let cut = Arbiter::built_in().feature_number("cut.cuts").unwrap();
    teacher.arbiter = Some("tochki-weights 1\ncut.cuts -20".into());
    pupil.set_teacher(teacher).unwrap();
    (0..25).for_each(|_| pupil.step(&pool, 0.02));
    let predictions = pupil.held_out_predictions(&pool);
    assert!(predictions.iter().any(|&(_, _, result)| result == 0.0));
    assert!(predictions.iter().all(|&(_, win_rate, _)| win_rate > 0.7), "{predictions:?}");
    assert!(pupil.weights.arbiter.weights[cut] < Arbiter::built_in().weights[cut] - 0.5);
}

#[test]
fn a_net_that_teaches_itself_keeps_its_lead_and_its_spread() {
    let mut model = Model::zeroed(SMALL.parse().unwrap());
    tensor(&mut model, "outputs.bias")[Output::Spread as usize] = 3.0;
    let (teacher, net) = (Teacher::new(&model, &Arbiter::built_in()).unwrap(), Net::new(&model, Isa::best()));
    let (mut sample, mut workspace) = (busy_samples().next().unwrap(), Workspace::default());
    teacher.replace_targets(&mut sample, &mut workspace);
    workspace.trace(&net, &sample.inputs);
    let (mut errors, mut gradient) =
        (vec![0.0; workspace.features().len()], vec![0.0; model.parameters.len()]);
    measure(&model, &sample, workspace.features(), &mut errors, &mut gradient);
    let slopes = &gradient[model.layout.head.output_biases.clone()];
    for output in [Output::Lead, Output::Spread] {
        assert!(slopes[output as usize].abs() < 1e-3, "{slopes:?}");
    }
}

#[test]
fn the_held_out_losses_by_size_add_up_to_the_whole() {
    let (pool, trainer) = (pool(), new_trainer(SMALL));
    let [(small, mut sum), (large, more)] = trainer.held_out_by_size(&pool)[..] else { panic!("two sizes") };
    assert_eq!([small, large], ["9x9", "9x10"].map(|size| size.parse().unwrap()));
    sum += more;
    let whole = trainer.held_out_losses(&pool);
    assert_eq!(
        (sum.positions, whole.means()[0]),
        (whole.positions, ("total", whole.total / whole.positions))
    );
    assert!(sum.means().iter().zip(whole.means()).all(|(part, whole)| (part.1 - whole.1).abs() < 1e-3));
    assert_eq!(trainer.held_out_predictions(&pool).len() as f32, whole.positions);
}
