package exec

type Cmd struct{}

func Command(name string, arguments ...string) *Cmd
func CommandContext(ctx any, name string, arguments ...string) *Cmd
