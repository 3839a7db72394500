"""The recommended injury model: randomised ADTrees blended with smooth ridge regression."""
