"""The autoencoder, the convolutional classifier, and the two joined."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone

from sportsrisk.learners.networks.backend import device_name, load_keras, using_keras
from sportsrisk.learners.networks.layout import Layout, Network, outputs
from sportsrisk.learners.networks.training import Schedule, train
from sportsrisk.learners.shared.coding import OneHotCoder
from sportsrisk.learners.shared.columns import Column

ValidationRows = tuple[np.ndarray, np.ndarray]
# In standard deviations. One mistyped number must not swamp a gradient or an answer.
INPUT_LIMIT = 4.0
_AS_PUBLISHED = Schedule(epochs=50, rate=0.001)


@dataclass(frozen=True)
class Encoding:
    """An autoencoder's design. Without `widths`, 65 inputs get 48 and 32, and others in proportion."""

    widths: tuple[int, ...] = ()
    linear_code: bool = False
    schedule: Schedule = _AS_PUBLISHED

    def layout(self, inputs: int) -> Layout:
        code = int(np.clip(round(inputs * 32 / 65), 8, 64))
        return Layout(inputs, self.widths or (code * 3 // 2, code), self.linear_code)


class Autoencoder(TransformerMixin, BaseEstimator):
    """Compress rows to a code from which a mirrored decoder can rebuild them, by mean squared error.

    Attributes
    ----------
    encoder_ : the trained half that `transform` runs.
    curves_ : the loss of each epoch.
    """

    def __init__(self, encoding: Encoding = Encoding(), random_state: int = 0) -> None:
        self.encoding = encoding
        self.random_state = random_state

    @using_keras(training=True)
    def fit(self, X: np.ndarray, y: object = None) -> Self:
        X = np.asarray(X, dtype=np.float32)
        encoder = self.encoding.layout(X.shape[1])
        decoder = Layout(encoder.dense[-1], (*encoder.dense[-2::-1], encoder.inputs), linear_end=True)
        halves = [encoder.build(self.random_state), decoder.build(self.random_state + 1)]
        halves[1].name = "decoder"
        keras = load_keras()
        weights, self.curves_ = train(
            keras.Sequential([keras.Input((encoder.inputs,)), *halves]),
            X,
            X,
            name="autoencoder",
            loss="mean_squared_error",
            schedule=self.encoding.schedule,
            seed=self.random_state,
        )
        self.encoder_ = Network(encoder, tuple(weights[: 2 * len(encoder.dense)]))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.encoder_(X)


class ConvClassifier(ClassifierMixin, BaseEstimator):
    """Twice a convolution of width 2, ReLU, pooling by 2 and dropout; then two dense layers and softmax.

    Attributes
    ----------
    network_ : the trained network, which outputs logits.
    curves_ : the training and any validation loss of each epoch.
    """

    def __init__(
        self,
        channels: int = 32,
        dropout: float = 0.3,
        schedule: Schedule = _AS_PUBLISHED,
        random_state: int = 0,
    ) -> None:
        self.channels = channels
        self.dropout = dropout
        self.schedule = schedule
        self.random_state = random_state

    @using_keras(training=True)
    def fit(
        self,
        X: np.ndarray,
        y: np.ndarray,
        validation: ValidationRows | None = None,
        encoder: Network | None = None,
    ) -> Self:
        """Stop early on `validation` rows. An `encoder` becomes the first layers, and is trained on."""
        self.classes_, codes = np.unique(y, return_inverse=True)
        below = encoder.layout if encoder else Layout(X.shape[1])
        layout = replace(below, classes=len(self.classes_), channels=self.channels, dropout=self.dropout)
        model = layout.build(self.random_state)
        if encoder:
            start = list(encoder.weights)
            model.set_weights(start + model.get_weights()[len(start) :])

        def cross_entropy(rows: np.ndarray, labels: np.ndarray) -> float:
            logs = log_softmax(outputs(model, rows), axis=1)
            return -float(logs[np.arange(len(rows)), np.searchsorted(self.classes_, labels)].mean())

        weights, self.curves_ = train(
            model,
            np.asarray(X, dtype=np.float32),
            codes.astype(np.int32),
            name="classifier",
            loss=load_keras().losses.SparseCategoricalCrossentropy(from_logits=True),
            schedule=self.schedule,
            seed=self.random_state,
            validation_loss=(lambda: cross_entropy(*validation)) if validation else None,
        )
        self.network_ = Network(layout, tuple(weights))
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(self.network_(X), axis=1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.network_(X).argmax(axis=1)]


class AECNNClassifier(ClassifierMixin, BaseEstimator):
    """Code the factors, compress them with `autoencoder` if there is one, and classify with `classifier`.

    The encoder is frozen, unless `fine_tune` trains it on through the classifier.

    Attributes
    ----------
    device_ : where it was trained.
    """

    def __init__(
        self,
        autoencoder: Autoencoder | None,
        classifier: ConvClassifier,
        columns: Sequence[Column] | None = None,
        fine_tune: bool = False,
    ) -> None:
        self.autoencoder = autoencoder
        self.classifier = classifier
        self.columns = columns
        self.fine_tune = fine_tune

    @using_keras(training=True)
    def fit(self, X: np.ndarray, y: np.ndarray, validation: ValidationRows | None = None) -> Self:
        """`validation` rows only stop the classifier early; the autoencoder never sees them."""
        self.coder_ = OneHotCoder(self.columns).fit(X)
        self.autoencoder_ = clone(self.autoencoder).fit(self._coded(X)) if self.autoencoder else None
        self.classifier_ = clone(self.classifier).fit(
            self._inputs(X),
            y,
            validation and (self._inputs(validation[0]), validation[1]),
            self.autoencoder_.encoder_ if self.autoencoder_ and self.fine_tune else None,
        )
        self.classes_, self.device_ = self.classifier_.classes_, device_name()
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.classifier_.predict_proba(self._inputs(X))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classifier_.predict(self._inputs(X))

    def _coded(self, X: np.ndarray) -> np.ndarray:
        return np.clip(self.coder_.transform(X), -INPUT_LIMIT, INPUT_LIMIT)

    def _inputs(self, X: np.ndarray) -> np.ndarray:
        if self.autoencoder_ and not self.fine_tune:
            return self.autoencoder_.transform(self._coded(X))
        return self._coded(X)


def fine_tuned_network(random_state: int = 0) -> AECNNClassifier:
    """Return the recommended AE-CNN. Its code is short, since convolving costs far more than encoding."""
    encoding = Encoding((128, 64, 11), linear_code=True, schedule=Schedule(epochs=2, rate=0.003, steps=28))
    schedule = Schedule(epochs=20, rate=0.02, steps=28, anneal=True, beta_2=0.99, weight_decay=0.2)
    classifier = ConvClassifier(channels=16, dropout=0.05, schedule=schedule, random_state=random_state)
    return AECNNClassifier(Autoencoder(encoding, random_state), classifier, fine_tune=True)
