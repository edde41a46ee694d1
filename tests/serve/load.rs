//! The load run: `cargo test --release --test serve -- --ignored --nocapture`.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::{Client, Server, Student, moves_of, random_moves};

const GAMES: usize = 100;
const OBSERVERS_A_GAME: usize = 5;
const MOVES_A_GAME: usize = 200;
/// Between two moves anywhere: 200 a second.
const GAP: Duration = Duration::from_millis(5);

/// Those who step through a game with the engine on, each after looking for this long.
const STUDENTS: usize = 4;
const LOOK: Duration = Duration::from_secs(2);

/// Parsing each state whole would cost this process more than the server spends on it.
fn move_number(message: &str) -> Option<usize> {
    message.split_once("\"move_number\":")?.1.split(',').next()?.parse().ok()
}

/// Plays one seat's moves, each when it is due, and returns when each was sent.
fn play(mut client: Client, seat: usize, moves: &[String], first_due: Instant) -> Vec<Instant> {
    let (mut sent, mut acknowledged) = (Vec::new(), 0);
    let mut turns = (seat..moves.len()).step_by(2).peekable();
    let mut made = 0;
    while turns.peek().is_some() || acknowledged < sent.len() {
        if let Some(index) = turns.next_if_eq(&made) {
            thread::sleep(
                (first_due + GAP * (index * GAMES) as u32).saturating_duration_since(Instant::now()),
            );
            sent.push(Instant::now());
            client.send(&json!({"type": "move", "move": moves[index], "number": index + 1}));
        }
        let message = client.read_text();
        assert!(!message.starts_with(r#"{"type":"error""#), "{message}");
        acknowledged += usize::from(message == r#"{"type":"ok"}"#);
        made = move_number(&message).unwrap_or(made);
    }
    sent
}

/// Returns when each move was first seen.
fn watch(mut client: Client, moves: &[String]) -> Vec<Instant> {
    let mut seen = Vec::new();
    loop {
        let message = client.read_text();
        seen.resize(move_number(&message).unwrap_or(seen.len()), Instant::now());
        if seen.len() == moves.len() {
            assert_eq!(moves_of(&serde_json::from_str(&message).unwrap()), moves);
            return seen;
        }
    }
}

/// Plays one game, and returns the time from the sending of each move to its arrival at each observer.
fn run_game(
    players: [Client; 2],
    observers: [Client; OBSERVERS_A_GAME],
    moves: &[String],
    first_due: Instant,
) -> Vec<Duration> {
    thread::scope(|scope| {
        let observers = observers.map(|client| scope.spawn(|| watch(client, moves)));
        let seats = players.into_iter().enumerate();
        let players: Vec<_> =
            seats.map(|(seat, client)| scope.spawn(move || play(client, seat, moves, first_due))).collect();
        let sent: Vec<_> = players.into_iter().map(|player| player.join().unwrap()).collect();
        let seen =
            observers.into_iter().flat_map(|observer| observer.join().unwrap().into_iter().enumerate());
        seen.map(|(index, seen)| seen - sent[index % 2][index / 2]).collect()
    })
}

/// Returns the time from each step to its first candidate.
fn study(mut student: Student, until: Instant) -> Vec<Duration> {
    let step = |node| {
        let began = Instant::now();
        student.view(node);
        student.until(|message| message["found"] == "candidates");
        let wait = began.elapsed();
        thread::sleep(LOOK);
        wait
    };
    (MOVES_A_GAME / 2..).take_while(|_| Instant::now() < until).map(step).collect()
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let [median, high, worst] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    format!("median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}")
}

fn peak_memory(server: &Server) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(format!("{:.0} MiB", kibibytes / 1024.0))
}

#[test]
#[ignore = "a measurement that takes 100 seconds"]
fn a_hundred_games_and_five_hundred_observers_lose_no_move() {
    let mut server = Server::start(&[]);
    let scripts: Vec<_> = (0..GAMES as u64).map(|seed| random_moves(seed, MOVES_A_GAME)).collect();
    let (links, clients): (Vec<_>, Vec<_>) = (0..GAMES)
        .map(|_| {
            let (links, players) = server.seat(json!({"size": "39x32"}));
            let observers = std::array::from_fn(|_| server.open(&links.watch));
            (links, (players, observers))
        })
        .unzip();

    let start = Instant::now() + Duration::from_secs(1);
    let end = start + GAP * (GAMES * MOVES_A_GAME) as u32;
    let students = Vec::from_iter(scripts[..STUDENTS].iter().map(|moves| {
        let lines = moves
            .iter()
            .zip(["P1", "P2"].iter().cycle())
            .map(|(action, player)| format!("{player} {action}\n"));
        let link =
            server.new_study(&format!("tochki history 1\nsize 39x32\n{}", String::from_iter(lines))).host;
        let student = server.study(&link);
        thread::spawn(move || study(student, end))
    }));
    let delays: Vec<_> = thread::scope(|scope| {
        let games =
            clients.into_iter().zip(&scripts).zip(0..).map(|(((players, observers), moves), game)| {
                scope.spawn(move || run_game(players, observers, moves, start + GAP * game))
            });
        games.collect::<Vec<_>>().into_iter().flat_map(|game| game.join().unwrap()).collect()
    });
    let (rate, memory) =
        ((GAMES * MOVES_A_GAME) as f64 / start.elapsed().as_secs_f64(), peak_memory(&server));

    let waits = Vec::from_iter(students.into_iter().flat_map(|student| student.join().unwrap()));
    server.restart(&[]);
    for (links, moves) in links.iter().zip(&scripts) {
        assert_eq!(moves_of(&server.open(&links.watch).state), *moves);
    }
    println!("{GAMES} games, {} observers, {rate:.1} moves a second", GAMES * OBSERVERS_A_GAME);
    println!("{} deliveries, none lost; every game whole after a kill", delays.len());
    println!("from a player's send to an observer: {}", spread(delays));
    println!("{STUDENTS} analysis boards, {} steps, to the first candidate: {}", waits.len(), spread(waits));
    println!("the server's peak memory: {}", memory.as_deref().unwrap_or("unknown on this system"));
}
