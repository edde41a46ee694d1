//! Every kernel that the processor has, against plain loops and against the portable twin.

use fastrand::Rng;

use super::{Convolution, Isa, Pass, UNIT, clip};

const WIDTHS: [usize; 6] = [16, 32, 48, 64, 80, 96];
const OUTSIDE: u8 = 0xAA;

/// The arguments of one product.
struct Case {
    points: usize,
    taps: usize,
    inputs: usize,
    outputs: usize,
    input: Vec<u8>,
    neighbours: Vec<u16>,
}

impl Case {
    /// Every pair of widths with either number of taps, and a generator for what else a test needs.
    fn all() -> impl Iterator<Item = (u64, Self, Rng)> {
        let widths = WIDTHS.into_iter().flat_map(|inputs| WIDTHS.map(|outputs| (inputs, outputs)));
        let shapes = widths.chain([(256, 16), (16, 256)]).flat_map(|widths| [(widths, 1), (widths, 9)]);
        (0..).zip(shapes).map(|(seed, ((inputs, outputs), taps))| {
            let mut rng = Rng::with_seed(seed);
            let points = seed as usize * 7 % 37;
            let least = rng.choice([0, 0, 127]).unwrap();
            let input = (0..(points + 1) * inputs).map(|_| rng.u8(least..=127)).collect();
            let neighbours = (0..points * taps).map(|_| rng.u16(..=points as u16)).collect();
            (seed, Self { points, taps, inputs, outputs, input, neighbours }, rng)
        })
    }

    /// Makes the points a row with zeros beyond its ends, so that they are each other's neighbours by opposite taps.
    fn line_up(&mut self) {
        let Self { points, taps, .. } = *self;
        let read = |place: usize| (place / taps + place % taps).wrapping_sub(taps / 2).min(points) as u16;
        self.neighbours = (0..points * taps).map(read).collect();
        self.input[points * self.inputs..].fill(0);
    }

    /// What a point reads, by tap and input.
    fn window(&self, point: usize) -> impl Iterator<Item = u8> {
        let rows = &self.neighbours[point * self.taps..][..self.taps];
        rows.iter().flat_map(|&row| &self.input[usize::from(row) * self.inputs..][..self.inputs]).copied()
    }

    fn weight_count(&self) -> usize {
        self.taps * self.inputs * self.outputs
    }

    /// The results and the activations, which have a row to spare.
    fn run(&self, convolution: &Convolution, isa: Isa, before: &[f32], adds: bool) -> (Vec<f32>, Vec<u8>) {
        let (mut results, mut output) = (before.to_vec(), vec![OUTSIDE; (self.points + 1) * self.outputs]);
        let (input, neighbours) = (&self.input, &self.neighbours);
        convolution.run(isa, Pass { input, neighbours, results: &mut results, adds, output: &mut output });
        (results, output)
    }
}

fn floats(rng: &mut Rng, count: usize, largest: f32) -> Vec<f32> {
    (0..count).map(|_| (2.0 * rng.f32() - 1.0) * largest).collect()
}

fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

#[test]
fn every_kernel_gives_the_exact_sums_of_plain_loops() {
    for (seed, case, mut rng) in Case::all() {
        // Whole multiples of a step, which each output's first weight fixes, survive quantising.
        let step = 1.0 / 1024.0;
        let whole: Vec<i8> = (0..case.weight_count())
            .map(|i| if i < case.outputs { rng.choice([-127, 127]).unwrap() } else { rng.i8(-18..=18) })
            .collect();
        let weights: Vec<f32> = whole.iter().map(|&weight| f32::from(weight) * step).collect();
        let (biases, adds) = (floats(&mut rng, case.outputs, 4.0), rng.bool());
        let before = floats(&mut rng, case.points * case.outputs, 8.0);
        let mut expected = if adds { before.clone() } else { vec![0.0; before.len()] };
        for (i, result) in expected.iter_mut().enumerate() {
            let (point, output) = (i / case.outputs, i % case.outputs);
            let terms = case.window(point).zip(whole[output..].iter().step_by(case.outputs));
            let sum: i32 = terms.map(|(input, &weight)| i32::from(input) * i32::from(weight)).sum();
            *result += sum as f32 * (step / UNIT) + biases[output];
        }
        let bytes = expected.iter().map(|&result| (clip(result) * UNIT).round_ties_even() as u8);
        let bytes: Vec<u8> = bytes.chain(vec![OUTSIDE; case.outputs]).collect();
        let convolution = Convolution::quantised(&weights, &biases, case.taps);
        for isa in Isa::testable() {
            let (results, output) = case.run(&convolution, isa, &before, adds);
            assert!(bits(&results) == bits(&expected) && output == bytes, "{}, seed {seed}", isa.name());
        }
    }
    for isa in Isa::testable() {
        println!("checked the kernel {}", isa.name());
    }
}

#[test]
fn extreme_weights_overflow_no_kernel() {
    for (seed, case, mut rng) in Case::all() {
        // Each output has its own range, so some have all their weights at one end.
        let ranges =
            [(1.0, 1.0), (-1.0, -1.0), (0.9, 1.0), (-1.0, -0.9), (-1.0, 1.0), (0.0, 0.0), (0.0, 1.0)];
        let ranges: Vec<(f32, f32)> = (0..case.outputs).map(|_| rng.choice(ranges).unwrap()).collect();
        let weights = ranges.iter().cycle().take(case.weight_count());
        let weights: Vec<f32> = weights.map(|(low, high)| low + (high - low) * rng.f32()).collect();
        let zero = rng.choice([0, 64]).unwrap();
        let convolution =
            Convolution::quantised(&weights, &vec![0.0; case.outputs], case.taps).with_zero_at(zero);
        let before = vec![f32::NAN; case.points * case.outputs];
        let portable = case.run(&convolution, Isa::available()[0], &before, false);
        for (i, &result) in portable.0.iter().enumerate() {
            let (mut exact, mut size) = (0.0, 0.0);
            let weights = weights[i % case.outputs..].iter().step_by(case.outputs);
            for (input, weight) in case.window(i / case.outputs).zip(weights) {
                let input = (f32::from(input) - f32::from(zero)) / UNIT;
                (exact, size) = (exact + input * weight, size + input.abs());
            }
            // At worst eight equal weights share a lane, and the step is 8 / 254.
            assert!((result - exact).abs() <= size / 63.0, "seed {seed}: {result} for {exact}");
        }
        for isa in Isa::testable() {
            let (results, output) = case.run(&convolution, isa, &before, false);
            assert!(
                bits(&results) == bits(&portable.0) && output == portable.1,
                "{}, seed {seed}",
                isa.name()
            );
        }
    }
}

#[test]
fn every_kernel_gives_the_exact_gradient_of_plain_loops() {
    for (seed, mut case, mut rng) in Case::all() {
        case.line_up();
        let range = rng.choice([-63..=63, -63..=63, 63..=63, -63..=-63]).unwrap();
        let mut errors: Vec<i8> = (0..case.points * case.outputs).map(|_| rng.i8(range.clone())).collect();
        let mut sums = vec![0; case.weight_count()];
        for (point, errors) in errors.chunks(case.outputs).enumerate() {
            for (input, sums) in case.window(point).zip(sums.chunks_mut(case.outputs)) {
                sums.iter_mut()
                    .zip(errors)
                    .for_each(|(sum, &error)| *sum += i32::from(input) * i32::from(error));
            }
        }
        errors.resize(errors.len() + case.outputs, 0);
        let (scale, before) = (rng.f32(), floats(&mut rng, sums.len(), 100.0));
        let expected: Vec<f32> = before.iter().zip(sums).map(|(old, sum)| old + scale * sum as f32).collect();
        for isa in Isa::testable() {
            let (Case { input, neighbours, .. }, mut gradient) = (&case, before.clone());
            isa.add_weight_gradient(
                input,
                neighbours,
                case.taps,
                &errors,
                case.outputs,
                scale,
                &mut gradient,
            );
            assert!(gradient == expected, "{}, seed {seed}", isa.name());
        }
    }
}

#[test]
fn a_neighbour_beyond_the_input_is_refused() {
    let case = Case { points: 1, taps: 1, inputs: 32, outputs: 16, input: vec![0; 80], neighbours: vec![2] };
    let convolution = Convolution::quantised(&[1.0; 32 * 16], &[0.0; 16], 1);
    for isa in Isa::testable() {
        assert!(std::panic::catch_unwind(|| case.run(&convolution, isa, &[0.0; 16], false)).is_err());
    }
}

#[test]
fn activations_are_clipped_and_rounded_alike() {
    let halves = [0.5, 1.5, 2.5, 126.5, 127.0, 127.5, 128.0, 40_000.0].map(|byte| byte / UNIT);
    let results =
        [halves, [-0.0, -1.0, -1e30, 1e30, f32::MAX, f32::INFINITY, f32::NEG_INFINITY, f32::NAN]].concat();
    let case = Case { points: 1, taps: 1, inputs: 16, outputs: 16, input: vec![0; 16], neighbours: vec![0] };
    let convolution = Convolution::quantised(&[0.0; 16 * 16], &[0.0; 16], 1);
    for isa in Isa::testable() {
        let output = case.run(&convolution, isa, &results, true).1;
        assert_eq!(
            output[..16],
            [0, 2, 2, 126, 127, 127, 127, 127, 0, 0, 0, 127, 127, 127, 0, 0],
            "{}",
            isa.name()
        );
    }
}

#[test]
fn vector_kernels_are_preferred_and_have_a_peak_to_measure() {
    assert_eq!(Isa::best().name() == "portable", Isa::available().len() == 1);
    for isa in Isa::available() {
        assert_eq!(isa.spin().is_some_and(|work| work > 0), isa.name() != "portable");
    }
}

#[test]
fn vectorised_loops_give_the_same_bits() {
    let values = floats(&mut Rng::with_seed(1), 101, 8.0);
    let work = || bits(&values.iter().map(|&value| clip(value * 1.1 + 0.3)).collect::<Vec<_>>());
    for isa in Isa::available() {
        assert_eq!(isa.vectorised(work), work(), "{}", isa.name());
    }
}
