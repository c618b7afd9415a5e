import type { Vocabulary } from './vocabulary';

export const french: Vocabulary = {
  delete: `supprimer, effacer, retirer, détruire, vider, jeter, archiver, désinstaller, à la corbeille, désabonner,
    désinscrire, annuler la, annuler ma, annuler le, annuler mon`,
  pay: `payer, acheter, commander, passer la commande, passer commande, valider la commande, valider ma commande,
    confirmer la commande, confirmer le paiement, valider le paiement, virer, effectuer le virement,
    faire un don, réserver, rembourser, enchérir`,
  send: 'envoyer, renvoyer, transmettre, inviter, signaler, s abonner, postuler',
  publish: 'publier, poster, partager, téléverser, mettre en ligne, approuver, rejeter, déployer',
  account: `se déconnecter, déconnexion, résilier, désactiver, fermer mon compte, fermer le compte, clôturer,
    changer le mot de passe, modifier le mot de passe, réinitialiser le mot de passe, révoquer, autoriser,
    bloquer, bannir`,
  submit: 'enregistrer, sauvegarder, soumettre, valider, mettre à jour, exécuter, confirmer',
  affirm: 'oui, confirmer, continuer, d accord, accepter',
  dismiss: 'annuler, fermer, non, retour, plus tard, pas maintenant',
  defuse: 'ne pas, conserver, garder, comment supprimer, pourquoi, aide, en savoir, voir, afficher',
  browse: 'recherche*, chercher, filtr*, trier, aperçu, sélection, charger plus',
  warning: 'êtes vous sûr*, voulez vous vraiment, irréversible, définitivement',
  sensitive: `compte, mot de passe, droits, autorisation*, administrateur, utilisateur*, abonnement, commande*,
    paiement*`,
};
