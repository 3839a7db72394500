"""Training load: raise, hold, reduce or refer, from blood markers."""
