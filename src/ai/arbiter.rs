//! The arbiter: which analysers are on, and what each of their facts is worth.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::analysers::built_in;
use super::risk::Risks;
use super::{Analyser, Feature};

/// The name under which the net appears among the analysers.
pub(crate) const VISION: &str = "vision";

/// Whether an analyser counts, and how much.
#[derive(Clone, Copy)]
pub(crate) struct Switch {
    pub enabled: bool,
    pub factor: f32,
}

impl Switch {
    const ON: Self = Self { enabled: true, factor: 1.0 };

    pub fn gain(self) -> f32 {
        if self.enabled { self.factor } else { 0.0 }
    }
}

#[derive(Clone)]
pub(crate) struct Member {
    pub analyser: Arc<dyn Analyser>,
    /// Its features, counted over all analysers.
    pub features: Range<usize>,
    pub switch: Switch,
}

#[derive(Clone)]
pub(crate) struct Arbiter {
    pub members: Vec<Member>,
    /// One for each feature, in logits.
    pub weights: Vec<f32>,
    pub risks: Risks,
    pub vision: Switch,
    /// The member that each feature belongs to.
    owners: Vec<u16>,
}

impl Arbiter {
    pub fn built_in() -> Arc<Self> {
        static ARBITER: LazyLock<Arc<Arbiter>> = LazyLock::new(|| Arc::new(Arbiter::from_built_in_weights()));
        ARBITER.clone()
    }

    fn from_built_in_weights() -> Self {
        let mut arbiter = Self {
            members: Vec::new(),
            weights: Vec::new(),
            risks: Risks::default(),
            vision: Switch::ON,
            owners: Vec::new(),
        };
        built_in().into_iter().for_each(|analyser| arbiter.enrol(analyser));
        arbiter.with_scheme(include_str!("arbiter.weights")).expect("the built-in weights are sound")
    }

    /// Adds an analyser whose weights are all 0.
    pub fn enrol(&mut self, analyser: Arc<dyn Analyser>) {
        let features = self.weights.len()..self.weights.len() + analyser.features().len();
        self.weights.resize(features.end, 0.0);
        self.owners.resize(features.end, self.members.len() as u16);
        self.members.push(Member { analyser, features, switch: Switch::ON });
    }

    pub fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.analyser.name() == name)
    }

    pub fn switch_mut(&mut self, name: &str) -> Option<&mut Switch> {
        let member = self.members.iter_mut().find(|member| member.analyser.name() == name);
        member.map(|member| &mut member.switch).or((name == VISION).then_some(&mut self.vision))
    }

    /// The number of the feature that is written `analyser.feature`.
    pub fn feature_number(&self, name: &str) -> Option<usize> {
        let (analyser, feature) = name.split_once('.')?;
        let member = self.member(analyser)?;
        let place = member.analyser.features().iter().position(|known| known.name == feature)?;
        Some(member.features.start + place)
    }

    pub fn feature(&self, number: u16) -> &Feature {
        let member = &self.members[usize::from(self.owners[usize::from(number)])];
        &member.analyser.features()[usize::from(number) - member.features.start]
    }

    /// What a fact of this feature and of magnitude 1 adds to its point.
    #[inline]
    pub fn price(&self, feature: u16) -> f32 {
        let feature = usize::from(feature);
        self.weights[feature] * self.members[usize::from(self.owners[feature])].switch.gain()
    }
}
