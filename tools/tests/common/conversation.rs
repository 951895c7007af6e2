//! Drives a running command through its pipes, as another program would.

use std::io::{BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

pub struct Conversation {
    child: Child,
    input: ChildStdin,
    output: Receiver<u8>,
}

impl Conversation {
    pub fn start(mut command: Command) -> Conversation {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        // Through a thread, so that a command that stays silent fails the test and does not hang it.
        let (sender, output) = mpsc::channel();
        let mut bytes = BufReader::new(stdout).bytes().map_while(Result::ok);
        thread::spawn(move || bytes.try_for_each(|byte| sender.send(byte)));
        Conversation { child, input, output }
    }

    /// What the command writes, up to and including `end`.
    #[track_caller]
    pub fn until(&mut self, end: &str) -> String {
        let mut heard = Vec::new();
        while !heard.ends_with(end.as_bytes()) {
            match self.output.recv_timeout(Duration::from_secs(60)) {
                Ok(byte) => heard.push(byte),
                Err(error) => panic!("{error} after {:?}", String::from_utf8_lossy(&heard)),
            }
        }
        String::from_utf8(heard).unwrap()
    }

    /// Sends a line, and gives the reply up to and including `end`.
    #[track_caller]
    pub fn ask(&mut self, line: &str, end: &str) -> String {
        writeln!(self.input, "{line}").unwrap();
        self.until(end)
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
