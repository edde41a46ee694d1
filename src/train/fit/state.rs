//! All that a trainer needs to go on after a restart as if there had been none.

use super::Trainer;
use crate::ai::vision::tensor_file::{Format, TensorFile};

const FORMAT: Format = Format { name: "tochki-trainer", version: "1", noun: "trainer's state" };

/// The lists of a `$trainer` by their names in the file, each borrowed in the given way.
macro_rules! tensors {
    ($trainer:ident, $($borrow:tt)+) => {
        [
            ("net", $($borrow)+ $trainer.model.parameters),
            ("net.average", $($borrow)+ $trainer.weights.model.parameters),
            ("net.mean", $($borrow)+ $trainer.net_optimiser.mean),
            ("net.square", $($borrow)+ $trainer.net_optimiser.square),
            // A weights file has them too, but rounded.
            ("arbiter", $($borrow)+ $trainer.weights.arbiter.weights),
            ("arbiter.mean", $($borrow)+ $trainer.arbiter_optimiser.mean),
            ("arbiter.square", $($borrow)+ $trainer.arbiter_optimiser.square),
            ("activity", $($borrow)+ $trainer.activity.sums),
        ]
    };
}

impl Trainer {
    pub fn state(&self) -> Vec<u8> {
        let mut file = TensorFile::new(&FORMAT);
        self.model.description().into_iter().for_each(|(name, text)| file.put_text(name, text));
        file.put_text("steps", self.steps);
        file.put_text("random", self.random.get_seed());
        tensors!(self, &)
            .into_iter()
            .for_each(|(name, values)| file.put_tensor(name, &[values.len()], values));
        file.into_bytes()
    }

    /// Takes the [state](Self::state) of a trainer of the same shape, with its playing weights. Given as many threads
    /// and the same teacher, the steps then have the same bits as its would have had. A failure changes nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), String> {
        let mut file = TensorFile::from_bytes(&FORMAT, bytes)?;
        for (name, text) in self.model.description() {
            if file.take_text(name)? != text {
                return Err(format!("the trainer's state is that of a net that differs in its {name}"));
            }
        }
        let mut number = |name| {
            file.take_text(name)?
                .parse()
                .map_err(|_| FORMAT.damaged(format_args!("its `{name}` is not a number")))
        };
        let (steps, random) = (number("steps")?, number("random")?);
        let stored =
            tensors!(self, &).into_iter().map(|(name, values)| file.take_tensor(name, &[values.len()]));
        let stored: Vec<_> = stored.collect::<Result<_, _>>()?;
        file.finish()?;
        if !stored.iter().flatten().all(|value| value.is_finite()) {
            return Err(FORMAT.damaged("it holds something other than numbers"));
        }
        tensors!(self, &mut).into_iter().zip(stored).for_each(|((_, values), stored)| *values = stored);
        (self.steps, self.random) = (steps, fastrand::Rng::with_seed(random));
        Ok(())
    }
}
