"""What every page shares: the server, navigation, state, inputs and browser components."""
