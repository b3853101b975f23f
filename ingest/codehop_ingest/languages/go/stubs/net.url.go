package url

type URL struct{}

func Parse(raw string) (*URL, error)
