"""Who will get a muscle injury this season, from a pre-season screening."""
