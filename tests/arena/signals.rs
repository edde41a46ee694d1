//! Job control, and a terminal that hangs up.

use std::process::Stdio;

use super::scripted::scripted;
use super::*;

/// Plays one game, and calls `meddle` while the first engine holds back its first move. Returns the game.
fn meddled_with(wrapper: &str, flags: &str, meddle: impl FnOnce(&std::process::Child, &dyn Fn())) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let [out, asked, release] = ["out", "asked", "release"].map(|name| folder.path().join(name));
    let script = [format!("once={}", asked.display()), format!("until={}", release.display())];
    let engines = [scripted(&["fault=wait", &script[0], &script[1]]), scripted(&[])];
    let plain = match_command(&out, &[&engines[0], &engines[1]], &format!("--size 6 --games 1 {flags}"));
    let mut command = Command::new(wrapper);
    command.arg(TOCHKI).args(plain.get_args()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut running = command.spawn().unwrap();
    wait_until("the engine is asked for a move", || asked.exists());
    meddle(&running, &|| fs::write(&release, "").unwrap());
    assert!(running.wait().unwrap().success());
    games_in(&out).remove(0)
}

#[test]
fn a_suspended_match_forfeits_nobody() {
    let game = meddled_with("env", "--move-time 2 --margin 0", |arena, release| {
        // Unlike Ctrl-Z's own signal, this one works without a terminal.
        send("STOP", arena);
        std::thread::sleep(Duration::from_millis(2100));
        send("CONT", arena);
        release();
    });
    assert!(game["ending"] == "grounding" || game["ending"] == "score", "{game}");
}

#[test]
fn under_nohup_a_match_survives_the_hang_up() {
    let game = meddled_with("nohup", "", |arena, release| {
        send("HUP", arena);
        release();
    });
    assert!(game["ending"] == "grounding" || game["ending"] == "score", "{game}");
}

#[test]
fn under_nohup_training_survives_hang_ups_from_self_play_to_its_gate() {
    let out = tempfile::tempdir().unwrap();
    let flags = "--generations 1 --games 2 --visits 4 --sizes 8 --shape 16:1::1 --gate-size 8 --gate-games 2";
    let mut command = Command::new("nohup");
    command.args([TOCHKI, "learn"]).args(flags.split(' ')).arg("--out").arg(out.path().join("run"));
    let mut running = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until("the run has begun", || out.path().join("run").exists());
    wait_until("the run has ended", || {
        send("HUP", &running);
        running.try_wait().unwrap().is_some()
    });
    assert!(running.wait().unwrap().success());
}
