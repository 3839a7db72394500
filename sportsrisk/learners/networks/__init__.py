"""Autoencoder and convolutional network in Keras 3, which is imported only when one is first run."""
