"""Plain English to hops and back: a vocabulary, a tokenizer, a small grammar and its meaning."""
