//! Networks on loopback, a thread for each process. The command's tests use real processes.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use fewest::Cluster;
use fewest_cluster::{JoinError, Network};

const TIMEOUT: Duration = Duration::from_secs(60);

fn hosts(count: usize) -> Vec<String> {
    let listeners = Vec::from_iter((0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()));
    listeners.iter().map(|listener| listener.local_addr().unwrap().to_string()).collect()
}

fn each<T: Send>(count: usize, run: impl Fn(usize) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let run = &run;
        let threads = Vec::from_iter((0..count).map(|process| scope.spawn(move || run(process))));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn rounds_arrive_whole_and_in_order() {
    for count in [1, 3] {
        let hosts = hosts(count);
        let message = |round: u64, from: usize, to: usize| match from == to {
            true => Vec::new(),
            false => Vec::from_iter((0..=round * round * 200).map(|word| word ^ (from * 3 + to) as u64)),
        };
        each(count, |process| {
            let network = Network::join(&hosts, process, TIMEOUT).unwrap();
            network.send((0..count).map(|to| message(0, process, to)).collect());
            for round in 0..40 {
                network.send((0..count).map(|to| message(round + 1, process, to)).collect());
                assert!(
                    network.receive() == Some((0..count).map(|from| message(round, from, process)).collect())
                );
            }
        });
    }
}

#[test]
fn a_process_that_leaves_is_named_by_all() {
    let hosts = hosts(3);
    each(3, |process| {
        let network = Network::join(&hosts, process, TIMEOUT).unwrap();
        if process != 1 {
            network.send(vec![vec![7]; 3]);
            assert_eq!(network.receive(), None);
            assert_eq!(network.lost().unwrap().to_string(), format!("process 1 at {}", hosts[1]));
        }
    });
}

#[test]
fn a_process_that_never_comes_is_named() {
    let hosts = hosts(2);
    for process in 0..2 {
        let error = Network::join(&hosts, process, Duration::from_millis(100)).err().unwrap();
        assert_eq!(
            error.to_string(),
            format!("process {} at {} did not arrive in 100ms", 1 - process, hosts[1 - process])
        );
    }
}

#[test]
fn lists_that_differ_are_refused_at_both_ends() {
    let hosts = hosts(3);
    let errors = each(2, |process| Network::join(&hosts[..2 + process], process, TIMEOUT).err());
    assert!(errors.iter().all(|error| matches!(error, Some(JoinError::Mismatch(_)))), "{errors:?}");
}

#[test]
fn a_caller_that_is_not_one_of_us_is_passed_over() {
    let hosts = hosts(2);
    each(2, |process| {
        if process == 1 {
            let mut stream =
                std::iter::repeat_with(|| TcpStream::connect(&hosts[0])).flatten().next().unwrap();
            stream.write_all(&[b'?'; 100]).unwrap();
        }
        assert_eq!(Network::join(&hosts, process, TIMEOUT).unwrap().processes(), 2);
    });
}
