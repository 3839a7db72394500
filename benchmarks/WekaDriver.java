import java.io.BufferedReader;
import java.io.FileReader;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.Random;
import java.util.StringJoiner;
import weka.attributeSelection.ASEvaluation;
import weka.attributeSelection.AttributeEvaluator;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Answers requests to Weka from one JVM, so that it starts once and stays warm.
 *
 * A request is one line of tab-separated fields: the command, a Weka class with its options, the training
 * file and any argument. The answer is one line of numbers, or "error" and the reason.
 */
public class WekaDriver {
    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = requests.readLine()) != null; ) {
            try {
                System.out.println(answer(line.split("\t")));
            } catch (Exception problem) {
                System.out.println("error " + problem.toString().replace('\n', ' '));
            }
        }
    }

    static String answer(String[] request) throws Exception {
        Instances training = read(request[2]);
        if (request[0].equals("gain")) {
            return gains(request[1], training);
        }
        String[] words = Utils.splitOptions(request[1]);
        Classifier classifier = Classifier.forName(words[0], Arrays.copyOfRange(words, 1, words.length));
        if (request[0].equals("predict")) {
            return probabilities(classifier, training, read(request[3]));
        }
        return Double.toString(seconds(classifier, training, Integer.parseInt(request[3])));
    }

    static String probabilities(Classifier classifier, Instances training, Instances rows) throws Exception {
        classifier.buildClassifier(training);
        StringJoiner numbers = new StringJoiner(" ");
        for (int row = 0; row < rows.numInstances(); row++) {
            for (double probability : classifier.distributionForInstance(rows.instance(row))) {
                numbers.add(Double.toString(probability));
            }
        }
        return numbers.toString();
    }

    static String gains(String name, Instances training) throws Exception {
        ASEvaluation evaluator = ASEvaluation.forName(name, new String[0]);
        evaluator.buildEvaluator(training);
        StringJoiner numbers = new StringJoiner(" ");
        for (int factor = 0; factor < training.classIndex(); factor++) {
            numbers.add(Double.toString(((AttributeEvaluator) evaluator).evaluateAttribute(factor)));
        }
        return numbers.toString();
    }

    /** The time to cross-validate, or with no folds to fit once. Reading the file is not counted. */
    static double seconds(Classifier classifier, Instances training, int folds) throws Exception {
        long start = System.nanoTime();
        if (folds == 0) {
            classifier.buildClassifier(training);
        } else {
            new Evaluation(training).crossValidateModel(classifier, training, folds, new Random(1));
        }
        return (System.nanoTime() - start) / 1e9;
    }

    static Instances read(String path) throws Exception {
        try (BufferedReader file = new BufferedReader(new FileReader(path))) {
            Instances rows = new Instances(file);
            rows.setClassIndex(rows.numAttributes() - 1);
            return rows;
        }
    }
}
