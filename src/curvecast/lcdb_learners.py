"""LCDB's 20 learners: each short name, in the thesis's order, and the end of its name in LCDB."""

LEARNERS = {
    "SVCl": "SVC_linear",
    "SVCp": "SVC_poly",
    "SVCr": "SVC_rbf",
    "SVCs": "SVC_sigmoid",
    "xTrs": "ExtraTreesClassifier",
    "GrBo": "GradientBoostingClassifier",
    "rFor": "RandomForestClassifier",
    "LogR": "LogisticRegression",
    "PaAg": "PassiveAggressiveClassifier",
    "Perc": "Perceptron",
    "Ridg": "RidgeClassifier",
    "SGD": "SGDClassifier",
    "Bern": "BernoulliNB",
    "MuNo": "MultinomialNB",
    "KNei": "KNeighborsClassifier",
    "MLP": "MLPClassifier",
    "dTre": "DecisionTreeClassifier",
    "xTre": "ExtraTreeClassifier",
    "linD": "LinearDiscriminantAnalysis",
    "QuaD": "QuadraticDiscriminantAnalysis",
}
