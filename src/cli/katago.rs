//! KataGo's options, which the dots-game GUI passes to every engine.

use std::ffi::OsString;
use std::path::Path;

use super::options::EngineOptions;
use crate::protocol::KataGoConfig;

/// The options as [`respell`] leaves them.
#[derive(clap::Args)]
pub struct KataGoOptions {
    #[arg(long, hide = true)]
    katago_model: Vec<OsString>,
    #[arg(long, hide = true)]
    katago_config: Vec<OsString>,
    #[arg(long, hide = true)]
    katago_override_config: Vec<OsString>,
}

impl KataGoOptions {
    pub fn are_given(&self) -> bool {
        !(self.katago_model.is_empty()
            && self.katago_config.is_empty()
            && self.katago_override_config.is_empty())
    }

    /// The config, which also fills in what the flags leave open.
    pub fn configure(&self, options: &mut EngineOptions) -> KataGoConfig {
        let mut config = KataGoConfig::default();
        self.katago_config.iter().for_each(|path| config.read_file(Path::new(path)));
        self.katago_override_config.iter().for_each(|text| config.read_overrides(&text.to_string_lossy()));
        options.move_time = options.move_time.or(config.max_time);
        options.threads = options.threads.or(config.threads);
        options.strength = options.strength.or(config.strength.filter(|_| options.level.is_none()));
        options.no_resign |= config.resign == Some(false);
        config
    }
}

/// KataGo's long options have one dash, which clap cannot read.
pub fn respell(mut arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut respelled = Vec::new();
    while let Some(mut argument) = arguments.next() {
        if ["-model", "-config", "-override-config"].iter().any(|option| argument == *option) {
            // Joined to its option, a value may be empty or begin with a dash.
            argument = format!("--katago{}=", argument.display()).into();
            argument.push(arguments.next().unwrap_or_default());
        }
        respelled.push(argument);
    }
    respelled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_options_are_respelled_wherever_they_stand() {
        let words = "tochki -v gtp -model  --level 1 -config -x".split(' ').map(OsString::from);
        assert_eq!(
            respell(words).join(" ".as_ref()),
            "tochki -v gtp --katago-model= --level 1 --katago-config=-x"
        );
    }
}
