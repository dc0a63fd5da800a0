"""What every other room builds on: resumable work, `Memo`, `InputError` and messages."""
