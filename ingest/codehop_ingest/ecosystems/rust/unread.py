"""Well-known frameworks for Rust that are not read, by package. Answers say so."""

UNREAD_FRAMEWORKS = {
    "async-graphql": "async-graphql",
    "gotham": "Gotham",
    "juniper": "Juniper",
    "leptos": "Leptos",
    "loco-rs": "Loco",
    "ntex": "ntex",
    "poem": "Poem",
    "salvo": "Salvo",
    "tauri": "Tauri",
    "tide": "Tide",
    "warp": "warp",
}
