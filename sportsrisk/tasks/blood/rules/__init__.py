"""The rules that judge blood markers, with their thresholds and each athlete's baseline."""
