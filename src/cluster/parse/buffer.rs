//! The receive buffer: bytes go in by the chunk, and are checked as UTF-8 once.

#[derive(Default)]
pub struct Buffer {
    pub text: String,
    /// How much of the text has been consumed.
    pub read: usize,
    /// The first bytes of a character that the last chunk cut.
    cut_character: Vec<u8>,
}

impl Buffer {
    /// Appends a chunk. Invalid UTF-8 becomes U+FFFD, as it does in Go's decoder.
    pub fn push(&mut self, chunk: &[u8]) {
        self.discard_read();
        if self.cut_character.is_empty() {
            self.decode(chunk);
        } else {
            let joined = [&std::mem::take(&mut self.cut_character), chunk].concat();
            self.decode(&joined);
        }
    }

    fn decode(&mut self, bytes: &[u8]) {
        if let Ok(text) = str::from_utf8(bytes) {
            return self.text.push_str(text);
        }
        let mut parts = bytes.utf8_chunks().peekable();
        while let Some(part) = parts.next() {
            self.text.push_str(part.valid());
            match parts.peek() {
                Some(_) => self.text.push(char::REPLACEMENT_CHARACTER),
                None => self.cut_character = part.invalid().to_vec(),
            }
        }
    }

    pub fn unread_len(&self) -> usize {
        self.text.len() - self.read
    }

    /// Gives back the memory beyond `capacity`, unless unread text fills much of it.
    pub fn shrink_to(&mut self, capacity: usize) {
        self.discard_read();
        if self.text.len() <= self.text.capacity() / 4 {
            self.text.shrink_to(capacity);
        }
    }

    fn discard_read(&mut self) {
        self.text.drain(..std::mem::take(&mut self.read));
    }
}
