package host

type lookedUp struct {
	name  string
	given *given
}

// A bot has few parameters, so a slice costs less fuel than a map.
var seen []lookedUp

func lookUp(name string) *given {
	for index := range seen {
		if seen[index].name == name {
			return seen[index].given
		}
	}
	found := inEnvironment(name)
	seen = append(seen, lookedUp{name, found})
	return found
}
